// Races of the host's copies and fills. These cover whole pages at a time where they can.
#include "race.h"
#include "timeline.h"

typedef struct {
    Region *region;
    SimAccessKind kind;
    Stamp stamp;
    bool raced; ///< One finding for each transfer is enough.
} Transfer;

static void require_order(Transfer *transfer, size_t offset, Stamp earlier, const char *verb)
{
    if (transfer->raced || timeline_is_before(earlier.thread))
        return;
    transfer->raced = true;
    race_report(transfer->region, transfer->region->base + offset, 1, (Party){earlier, verb},
                (Party){transfer->stamp, name_access_kind(transfer->kind)});
}

static void check_cell(Transfer *transfer, size_t offset, Cell *cell)
{
    require_order(transfer, offset, cell->write, "write");
    if (transfer->kind == SIM_LOAD) {
        cell->reads[!timeline_is_before(cell->reads[0].thread)] = transfer->stamp;
        return;
    }
    require_order(transfer, offset, cell->reads[0], "read");
    require_order(transfer, offset, cell->reads[1], "read");
    *cell = (Cell){.write = transfer->stamp};
}

static void check_sync_word(Transfer *transfer, size_t offset, const SyncWord *word)
{
    for (unsigned i = 0; word && i < 2; i++) {
        require_order(transfer, offset, word->writes.stamps[i], "atomic or volatile write");
        if (transfer->kind != SIM_LOAD)
            require_order(transfer, offset, word->reads.stamps[i], "atomic or volatile read");
    }
}

static void check_page(Transfer *transfer, size_t first, size_t end)
{
    ShadowPage *page = shadow_page(&transfer->region->shadow, first);
    size_t ragged_end = end == transfer->region->size ? 0 : end;
    bool whole = (first | ragged_end) % SHADOW_PAGE_BYTES == 0;
    if (!whole)
        shadow_split(page, (unsigned)__builtin_ctzll(first | ragged_end | WORD_BYTES));

    for (size_t at = first; page->sync_words && at < end; at += WORD_BYTES)
        check_sync_word(transfer, at, page->sync_words[at % SHADOW_PAGE_BYTES / WORD_BYTES]);
    for (size_t at = first; page->cells && at < end; at += (size_t)1 << page->cell_bits)
        check_cell(transfer, at, &page->cells[at % SHADOW_PAGE_BYTES >> page->cell_bits]);
    if (page->cells && whole && transfer->kind != SIM_LOAD)
        shadow_clear(page);
    if (!page->cells)
        check_cell(transfer, first, &page->whole);
}

void race_check_transfer(ThreadId thread, Region *region, size_t offset, size_t size,
                         SimAccessKind kind)
{
    Transfer transfer = {region, kind, {.thread = thread}, false};
    for (size_t at = offset; at < offset + size && !settings.options.ignore_races;) {
        size_t end = smaller(round_up(at + 1, SHADOW_PAGE_BYTES), offset + size);
        check_page(&transfer, at, end);
        at = end;
    }
}
