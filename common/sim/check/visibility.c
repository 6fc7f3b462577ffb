// A strong store may stay unseen for a few loads, unless something orders it before them. Once one
// load has seen it all do, so no thread ever sees a value and then an older one.
#include "visibility.h"

#include "order.h"

enum { MOST_STALE_LOADS = 3 };

static SyncWord *sync_word(const Access *access)
{
    SyncWord *word = shadow_sync_word(&access->region->shadow, access->offset);
    if (word->launch != launch.first_thread) {
        word->launch = launch.first_thread;
        word->release = (Release){0};
        word->delay.stale_loads_left = 0;
    }
    return word;
}

/// A fence may take effect as late as the next strong access: until then, nothing can tell.
static void complete_fence(const Block *block)
{
    if (!block->device_fenced_at)
        return;
    if (!launch.fenced_at)
        launch.fenced_at = allocate(volume(launch.plan.grid), sizeof *launch.fenced_at);
    launch.fenced_at[block->index] = block->device_fenced_at;
}

/// Fences on both sides forbid a stale value even with no flag between them, as in Dekker's lock.
static bool both_fenced_since(Stamp write, const Access *load)
{
    uint32_t writer = (write.thread - launch.first_thread) / block_stride();
    const Block *reader = load->warp->block;
    if (writer == reader->index)
        return reader->fenced_at > write.time;
    return launch.fenced_at && launch.fenced_at[writer] > write.time &&
           launch.fenced_at[reader->index] > write.time;
}

static bool may_miss(const Delay *delay, const Access *access)
{
    return delay->stale_loads_left > 0 && access->kind == SIM_LOAD &&
           delay->address == access_address(access) && delay->size == access->size &&
           !both_fenced_since(delay->writer, access) && !is_before(delay->writer, access);
}

View strong_read(const Access *access)
{
    View current = {access_bytes(access), access_states(access)};
    if (settings.options.ignore_races)
        return current;
    complete_fence(access->warp->block);
    SyncWord *word = sync_word(access);
    Delay *delay = &word->delay;
    if (!may_miss(delay, access)) {
        delay->stale_loads_left = 0;
        order_acquire(access, &word->release);
        return current;
    }
    delay->stale_loads_left--;
    access->instruction->site->counts.stale_loads++;
    order_acquire(access, &delay->old_release);
    return (View){delay->old_bytes, current.states ? delay->old_states : NULL};
}

/// Ends the delays of stores that overlap an access, and of their neighbours within 16 bytes.
static void end_delays(const Access *access)
{
    size_t end = smaller(access->offset + access->size, access->region->size);
    for (size_t at = access->offset / 16 * 16; at < end; at += WORD_BYTES) {
        const ShadowPage *page = shadow_page(&access->region->shadow, at);
        SyncWord *word =
            page->sync_words ? page->sync_words[at % SHADOW_PAGE_BYTES / WORD_BYTES] : NULL;
        if (word && word->delay.address + word->delay.size > access_address(access))
            word->delay.stale_loads_left = 0;
    }
}

static bool delays_stores(const Access *access)
{
    return settings.options.hostile && !settings.options.ignore_races &&
           access->region->kind < REGION_SHARED;
}

void plain_write(const Access *access)
{
    if (delays_stores(access))
        end_delays(access);
}

void strong_write(const Access *access)
{
    if (settings.options.ignore_races)
        return;
    complete_fence(access->warp->block);
    plain_write(access);
    SyncWord *word = sync_word(access);
    if (delays_stores(access) && access->size <= sizeof word->delay.old_bytes) {
        word->delay = (Delay){
            .stale_loads_left = choose(MOST_STALE_LOADS + 1),
            .writer = stamp_of(access),
            .address = access_address(access),
            .size = access->size,
            .old_release = word->release,
        };
        memcpy(word->delay.old_bytes, access_bytes(access), access->size);
        if (access_states(access))
            memcpy(word->delay.old_states, access_states(access), access->size);
    }
    order_release(access, &word->release);
}
