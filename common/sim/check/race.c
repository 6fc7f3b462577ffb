#include "race.h"

#include "finding.h"
#include "guard.h"
#include "library.h"
#include "order.h"
#include "proxy.h"

static void report(const Access *access, size_t offset, Party earlier, RaceCause cause)
{
    if (library_allows(access, earlier.stamp))
        return;
    race_report(&(Race){access->region,
                        larger(offset, access->offset),
                        smaller(access->size, 16),
                        earlier,
                        {stamp_of(access), name_access_kind(access->kind)},
                        cause,
                        .access = access});
}

static void report_unless_ordered(const Access *access, size_t offset, Party earlier,
                                  RaceCause cause)
{
    // A search that fails is the slow kind, so it is not repeated for a race that is known.
    const Warp *warp = access->warp;
    bool needs_search = warp->threads[access->lane].known || warp->known || warp->block->known;
    if (needs_search && sim_finding_count() &&
        finding_is_known(SIM_RACE, access->instruction->site,
                         instruction_by_id(earlier.stamp.instruction)->site))
        return;
    if (!is_before(earlier.stamp, access))
        report(access, offset, earlier, cause);
}

static inline void require_order(const Access *access, size_t offset, Stamp earlier,
                                 const char *verb, RaceCause cause)
{
    if (!is_plainly_before(earlier, access))
        report_unless_ordered(access, offset, (Party){earlier, verb}, cause);
}

/// Read-only loads and bulk copies take other paths to memory, which order alone does not update.
static inline void require_coherence(const Access *access, size_t offset, Stamp write,
                                     const char *verb)
{
    unsigned traits = access->instruction->opcode->traits;
    if (!(traits & (READ_ONLY | ASYNC_PROXY)) || write.thread < launch.first_thread)
        return;
    if (traits & READ_ONLY)
        report(access, offset, (Party){write, verb}, RACE_READ_ONLY_LOAD);
    else if (access->async && !write.async && !proxy_is_fenced(write, access))
        report(access, offset, (Party){write, verb}, RACE_NO_PROXY_FENCE);
}

static Visit visit_of(const Access *access, size_t offset)
{
    const Instruction *in = access->instruction;
    Visit visit = {
        .stamp = stamp_of(access),
        .lanes = lane_bit(access->lane),
        .bytes = bytes_of_word(offset, access->offset, access->offset + access->size),
        // The elements of a vector are accessed one by one.
        .width = is_strong(access) ? (uint8_t)smaller(access->size / in->vector, UINT8_MAX) : 0,
        .block_scoped = in->block_scoped,
        .system_scoped = in->system_scoped,
    };
    visit.stamp.thread = access->warp->first_thread;
    return visit;
}

static bool is_like(const Visit *a, const Visit *b)
{
    return a->bytes == b->bytes && a->width == b->width && a->block_scoped == b->block_scoped;
}

/// A broadcast read's lanes come one after another, and all but the first join the newest visit.
static inline bool join_newest(const Word *word, const Access *access, size_t offset)
{
    Visit *newest = word && word->reads.count ? &word->reads.items[word->reads.count - 1] : NULL;
    if (!newest || !newest->alone || newest->width || access->async ||
        newest->stamp.thread != access->warp->first_thread || newest->stamp.time != launch.clock ||
        newest->stamp.instruction != access->instruction->id ||
        newest->bytes != bytes_of_word(offset, access->offset, access->offset + access->size))
        return false;
    newest->lanes |= lane_bit(access->lane);
    return true;
}

/// Adds an access to a list, in place of those like it that it is plainly after. A busy word's list
/// is always full, so that is searched only once its oldest visit can go.
static void remember(Visits *visits, const Access *access, Visit now)
{
    size_t kept = visits->count == MAX_VISITS && !is_plainly_before(visits->items[0].stamp, access)
                      ? MAX_VISITS - 1
                      : 0;
    now.alone = !access->async;
    for (Visit *visit = visits->items + kept; visit < visits->items + visits->count; visit++) {
        if (is_like(visit, &now)) {
            bool own_warp = visit->stamp.thread == now.stamp.thread;
            if (own_warp && memcmp(&visit->stamp, &now.stamp, sizeof(Stamp)) == 0) {
                now.lanes |= visit->lanes;
                continue;
            }
            if (own_warp && !visit->stamp.async)
                visit->lanes &= ~lane_bit(access->lane);
            if (!visit->lanes ||
                is_plainly_before(stamp_of_lane(visit, first_lane(visit->lanes)), access))
                continue;
            now.alone &= !own_warp;
        }
        visits->items[kept++] = *visit;
    }
    visits->count = kept;
    shadow_remember(visits, now);
}

/// In PTX a thread is also after the strong writes that it has seen, so the last block to take a
/// ticket may clear the counter. Reading a counter is let off only after waiting for it: a thread
/// whose atomic came last by chance would otherwise hide a missing barrier.
static bool has_observed(const Visit *write, const Access *access)
{
    return write->observer.thread && (access->kind != SIM_LOAD || write->polled) &&
           is_before(write->observer, access);
}

static void check_visits(const Access *access, size_t offset, const Visit *now,
                         const Visits *visits, bool writes)
{
    if (now->width && !now->block_scoped && visits->kinds == kind_of_visit(now))
        return; // The usual case for an atomic.
    uint8_t bytes = now->bytes;
    for (size_t i = visits->count; i-- > 0;) {
        const Visit *visit = &visits->items[i];
        if (!(visit->bytes & bytes))
            continue;
        bool in_scope = !(visit->block_scoped || now->block_scoped) ||
                        visit->stamp.thread - access->warp->block->first_thread < block_stride();
        RaceCause cause = !visit->width || !now->width ? RACE_UNORDERED
                          : in_scope                   ? RACE_MIXED_SIZES
                                                       : RACE_NARROW_SCOPE;
        if (cause == RACE_MIXED_SIZES && visit->width == now->width) // They are morally strong.
            continue;
        if (writes)
            require_coherence(access, offset, stamp_of_lane(visit, first_lane(visit->lanes)),
                              name_visit(visit, writes));
        if (!now->width && has_observed(visit, access))
            bytes &= (uint8_t)~visit->bytes;
        FOR_EACH_LANE (lane, visit->bytes & bytes ? visit->lanes : 0)
            require_order(access, offset, stamp_of_lane(visit, lane), name_visit(visit, writes),
                          cause);
    }
}

static void check_word(const Access *access, size_t offset, Word *word)
{
    Visit now = visit_of(access, offset);
    check_visits(access, offset, &now, &word->writes, true);
    if (access->kind != SIM_LOAD)
        check_visits(access, offset, &now, &word->reads, false);
    if (now.width)
        remember(access->kind == SIM_LOAD ? &word->reads : &word->writes, access, now);
    else if (access->kind != SIM_LOAD)
        shadow_overwrite(word, now.bytes);
    for (size_t i = now.width && access->kind != SIM_STORE ? word->writes.count : 0; i-- > 0;) {
        Visit *seen = &word->writes.items[i];
        if (seen->bytes & now.bytes) {
            seen->observer = stamp_of(access);
            seen->polled = access->kind == SIM_LOAD;
            break;
        }
    }
}

static inline void remember_read(const Access *access, size_t offset, ShadowPage *page, Cell *cell)
{
    const Word *word = shadow_find_word(page, offset);
    ThreadId first = cell->reads[0].thread;
    bool replaces_first = is_plainly_before(cell->reads[0], access);
    if (replaces_first || is_plainly_before(cell->reads[1], access))
        cell->reads[!replaces_first] = stamp_of(access);
    else if (join_newest(word, access, offset))
        return;
    else if (word || access->region->kind == REGION_SHARED || shadow_has_room())
        remember(&shadow_word(page, offset)->reads, access, visit_of(access, offset));
    else if ((access_thread(access) ^ first) >= (cell->reads[1].thread ^ first))
        cell->reads[1] = stamp_of(access); // Keeps the two that are furthest apart.
}

static inline void check_cell(const Access *access, size_t offset, const Cell *cell,
                              bool changes_nothing)
{
    if (!changes_nothing ||
        instruction_by_id(cell->write.instruction)->site != access->instruction->site)
        require_order(access, offset, cell->write, "write", RACE_UNORDERED);
    require_coherence(access, offset, cell->write, "write");
    if (access->kind != SIM_LOAD) {
        require_order(access, offset, cell->reads[0], "read", RACE_UNORDERED);
        require_order(access, offset, cell->reads[1], "read", RACE_UNORDERED);
    }
}

void race_check(const Access *access, bool changes_nothing)
{
    Region *region = access->region;
    if (settings.options.ignore_races || region->kind > REGION_SHARED)
        return;
    // Tiles wider than a warp order their scratch with shuffles, as only NVIDIA's own code may.
    if (region->kind == REGION_SHARED && access->instruction->in_collective)
        return;
    if (is_host_memory(region))
        guard_note(launch.first_thread, region, access->offset, access->size, access->kind);
    bool strong = is_strong(access);
    unsigned cell_bits = (unsigned)__builtin_ctzll(access->size | WORD_BYTES);
    for (size_t offset = access->offset; offset < access->offset + access->size;) {
        ShadowPage *page = shadow_page(&region->shadow, offset);
        if (!page->cells || page->cell_bits > cell_bits)
            shadow_split(page, cell_bits);
        Cell *cell = &page->cells[offset % SHADOW_PAGE_BYTES >> page->cell_bits];
        check_cell(access, offset, cell, changes_nothing);
        const Word *word = shadow_find_word(page, offset);
        if (strong || (word && (word->writes.count || access->kind != SIM_LOAD)))
            check_word(access, offset, shadow_word(page, offset));
        if (!strong && access->kind == SIM_LOAD)
            remember_read(access, offset, page, cell);
        else if (!strong)
            *cell = (Cell){.write = stamp_of(access)};
        offset += (size_t)1 << page->cell_bits;
    }
}
