#include "race.h"

#include "finding.h"
#include "order.h"
#include "timeline.h"

static void report_unless_ordered(const Access *access, size_t offset, Party earlier)
{
    // A search that fails is the slow kind, so it is not repeated for a race that is known.
    const Warp *warp = access->warp;
    bool needs_search = warp->threads[access->lane].known || warp->known || warp->block->known;
    if (needs_search && sim_finding_count() &&
        finding_is_known(SIM_RACE, access->instruction->site, site_by_id(earlier.stamp.site)))
        return;
    if (!is_before(earlier.stamp, access))
        race_report(access->region, access->region->base + offset, smaller(access->size, 16),
                    earlier, (Party){stamp_of(access), name_access_kind(access->kind)});
}

static inline void require_order(const Access *access, size_t offset, Stamp earlier,
                                 const char *verb)
{
    if (!is_plainly_before(earlier, access))
        report_unless_ordered(access, larger(offset, access->offset), (Party){earlier, verb});
}

/// Which of two remembered accesses a new one replaces; 2 for neither.
static inline unsigned slot_for(const Stamp stamps[2], const Access *access)
{
    for (unsigned slot = 0; slot < 2; slot++)
        if (is_plainly_before(stamps[slot], access))
            return slot;
    ThreadId first = stamps[0].thread;
    return (access_thread(access) ^ first) >= (stamps[1].thread ^ first) ? 1 : 2;
}

static inline void check_cell(const Access *access, size_t offset, Cell *cell, bool strong,
                              bool changes_nothing)
{
    Stamp now = stamp_of(access);
    if (!changes_nothing || cell->write.site != now.site)
        require_order(access, offset, cell->write, "write");
    if (access->kind != SIM_LOAD) {
        require_order(access, offset, cell->reads[0], "read");
        require_order(access, offset, cell->reads[1], "read");
    }
    if (strong)
        return;
    if (access->kind != SIM_LOAD) {
        *cell = (Cell){.write = now};
        return;
    }
    unsigned slot = slot_for(cell->reads, access);
    if (slot < 2)
        cell->reads[slot] = now;
}

static uint8_t bytes_of_word(const Access *access)
{
    return (uint8_t)(low_bits(smaller(access->size, WORD_BYTES)) << access->offset % WORD_BYTES);
}

static void check_strong(const Access *access, size_t offset, const StrongAccesses *earlier,
                         const char *verb)
{
    for (unsigned i = 0; i < 2; i++) {
        Stamp stamp = earlier->stamps[i];
        bool same_block = stamp.thread - access->warp->block->first_thread < block_stride();
        bool in_scope =
            same_block || !(earlier->block_scoped[i] || access->instruction->block_scoped);
        if (earlier->bytes[i] & bytes_of_word(access) && !(is_strong(access) && in_scope))
            require_order(access, offset, stamp, verb);
    }
}

static void check_sync_word(const Access *access, size_t offset, SyncWord *word)
{
    check_strong(access, offset, &word->writes, "atomic or volatile write");
    if (access->kind != SIM_LOAD)
        check_strong(access, offset, &word->reads, "atomic or volatile read");
    if (!is_strong(access))
        return;
    StrongAccesses *kept = access->kind == SIM_LOAD ? &word->reads : &word->writes;
    unsigned slot = slot_for(kept->stamps, access);
    if (slot < 2) {
        kept->stamps[slot] = stamp_of(access);
        kept->bytes[slot] = bytes_of_word(access);
        kept->block_scoped[slot] = access->instruction->block_scoped;
    }
}

void race_check(const Access *access, bool changes_nothing)
{
    Region *region = access->region;
    if (settings.options.ignore_races || region->kind > REGION_SHARED)
        return;
    bool strong = is_strong(access);
    unsigned cell_bits = (unsigned)__builtin_ctzll(access->size | WORD_BYTES);
    for (size_t offset = access->offset; offset < access->offset + access->size;) {
        ShadowPage *page = shadow_page(&region->shadow, offset);
        if (!page->cells || page->cell_bits > cell_bits)
            shadow_split(page, cell_bits);
        size_t within = offset % SHADOW_PAGE_BYTES;
        check_cell(access, offset, &page->cells[within >> page->cell_bits], strong,
                   changes_nothing);
        if (strong || (page->sync_words && page->sync_words[within / WORD_BYTES]))
            check_sync_word(access, offset, shadow_sync_word(&region->shadow, offset));
        offset += (size_t)1 << page->cell_bits;
    }
}
