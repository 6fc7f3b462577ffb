#include "shadow.h"

enum { PAGE_WORDS = SHADOW_PAGE_BYTES / WORD_BYTES };

static size_t page_count(const Shadow *shadow)
{
    return (shadow->bytes + SHADOW_PAGE_BYTES - 1) / SHADOW_PAGE_BYTES;
}

ShadowPage *shadow_page(Shadow *shadow, size_t offset)
{
    if (!shadow->pages)
        shadow->pages = allocate(page_count(shadow), sizeof(ShadowPage));
    return &shadow->pages[offset / SHADOW_PAGE_BYTES];
}

void shadow_split(ShadowPage *page, unsigned cell_bits)
{
    const Cell *coarse = page->cells ? page->cells : &page->whole;
    unsigned coarse_bits = page->cells ? page->cell_bits : SHADOW_PAGE_BITS;
    if (coarse_bits <= cell_bits)
        return;
    size_t count = SHADOW_PAGE_BYTES >> cell_bits;
    Cell *fine = reallocate(NULL, count, sizeof *fine);
    for (size_t i = 0; i < count; i++)
        fine[i] = coarse[i >> (coarse_bits - cell_bits)];
    free(page->cells);
    page->cells = fine;
    page->cell_bits = cell_bits;
}

void shadow_clear(ShadowPage *page)
{
    for (size_t word = 0; page->sync_words && word < PAGE_WORDS; word++)
        free(page->sync_words[word]);
    free((void *)page->sync_words);
    free(page->cells);
    *page = (ShadowPage){0};
}

SyncWord *shadow_sync_word(Shadow *shadow, size_t offset)
{
    ShadowPage *page = shadow_page(shadow, offset);
    if (!page->sync_words)
        page->sync_words = (SyncWord **)allocate(PAGE_WORDS, sizeof(SyncWord *));
    SyncWord **word = &page->sync_words[offset % SHADOW_PAGE_BYTES / WORD_BYTES];
    if (!*word)
        *word = allocate(1, sizeof **word);
    return *word;
}

void shadow_free(Shadow *shadow)
{
    for (size_t i = 0; shadow->pages && i < page_count(shadow); i++)
        shadow_clear(&shadow->pages[i]);
    free(shadow->pages);
    shadow->pages = NULL;
}
