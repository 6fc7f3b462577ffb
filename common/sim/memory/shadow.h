/// @file
/// The record of who touched each part of a region, which race detection reads.
///
/// A page starts as one cell for all its bytes, which is all that copies and fills need. A kernel's
/// access splits it into a cell for each 4-byte word, or finer where it works on smaller items.
#pragma once

#include "sim/base/support.h"

enum { SHADOW_PAGE_BITS = 10, SHADOW_PAGE_BYTES = 1 << SHADOW_PAGE_BITS, WORD_BYTES = 4 };

/// Numbers every thread of every launch, a block's and a warp's consecutively. 0 is nobody.
typedef uint32_t ThreadId;

/// One access.
typedef struct {
    ThreadId thread;
    uint32_t time;             ///< Its launch's clock.
    uint32_t instruction : 31; ///< For instruction_by_id.
    uint32_t async : 1;        ///< Made by a copy that the thread started, not by the thread.
} Stamp;

/// The plain accesses that a later one could race with. Further unordered readers go to the Word.
typedef struct {
    Stamp write, reads[2];
} Cell;

/// What a release has left on a word for an acquire to pick up.
typedef struct {
    struct Knowledge *for_device, *for_block;
    ThreadId block; ///< The first thread of the block that `for_block` is for.
} Release;

/// The newest strong write to a word, and what it replaced, while loads may still miss it.
typedef struct {
    unsigned stale_loads_left;
    uint64_t address;
    size_t size;
    uint8_t old_bytes[16], old_states[16];
    Release old_release;
} Delay;

/// What strong accesses to one address pass on to each other.
typedef struct {
    ThreadId launch; ///< The launch that the rest belongs to.
    Stamp writer;    ///< The newest strong write.
    Release release;
    Delay delay;
} Flag;

/// Like accesses to a word, which some lanes of one warp made at one time.
typedef struct {
    Stamp stamp; ///< Its thread is the warp's first.
    LaneMask lanes;
    uint8_t bytes; ///< Which of the word's bytes, as bits.
    uint8_t width; ///< How many bytes it accessed atomically; 0 for a plain read.
    bool block_scoped : 1, system_scoped : 1;
    bool alone : 1;  ///< No older visit like it is from the same warp.
    bool polled : 1; ///< The observer is a load, not an atomic.
    Stamp observer;  ///< Of a write: the newest strong read that saw it, and so all before it.
} Visit;

enum { MAX_VISITS = 32 }; ///< One for each warp of the largest block.

/// Visits that nothing is known to order among themselves, oldest first.
typedef struct {
    Visit *items;
    size_t count, capacity;
    unsigned kinds; ///< The kind_of_visit of all that it has ever held, joined.
} Visits;

/// A bit for a visit's width, which is a power of two, and one for its scope.
static inline unsigned kind_of_visit(const Visit *visit)
{
    return (visit->width ? visit->width : 1U << 8) | (unsigned)visit->block_scoped << 9;
}

/// The extra record of a word that has strong accesses, or more readers than its Cell holds.
typedef struct {
    Visits reads, writes;
    Flag *flags[WORD_BYTES]; ///< By their first byte; made on first use.
} Word;

/// The bits for those of a word's bytes that lie in a range.
static inline uint8_t bytes_of_word(size_t word_offset, size_t first, size_t end)
{
    size_t start = word_offset / WORD_BYTES * WORD_BYTES;
    return (uint8_t)(low_bits(smaller(end - start, WORD_BYTES)) &
                     ~low_bits(larger(first, start) - start));
}

/// One lane's access of a visit.
static inline Stamp stamp_of_lane(const Visit *visit, unsigned lane)
{
    Stamp stamp = visit->stamp;
    stamp.thread += lane;
    return stamp;
}

/// The shadow of SHADOW_PAGE_BYTES.
typedef struct {
    Cell whole;         ///< Stands for the page while `cells` is NULL.
    unsigned cell_bits; ///< A cell covers 2^cell_bits bytes.
    Cell *cells;
    Word **words; ///< NULL, or a pointer or NULL for each word.
} ShadowPage;

/// The shadow of one region.
typedef struct {
    size_t bytes;
    ShadowPage *pages; ///< Made on first use.
} Shadow;

/// The page that holds a byte of a region.
static inline ShadowPage *shadow_page(Shadow *shadow, size_t offset)
{
    if (!shadow->pages)
        shadow->pages = allocate(shadow->bytes / SHADOW_PAGE_BYTES + 1, sizeof(ShadowPage));
    return &shadow->pages[offset / SHADOW_PAGE_BYTES];
}

/// Makes the page's cells no larger than 2^cell_bits bytes.
void shadow_split(ShadowPage *page, unsigned cell_bits);

/// Returns the page to a single cell, with nothing in it.
void shadow_clear(ShadowPage *page);

/// The Word for a byte of a region, if its page has one.
static inline Word *shadow_find_word(const ShadowPage *page, size_t offset)
{
    return page->words ? page->words[offset % SHADOW_PAGE_BYTES / WORD_BYTES] : NULL;
}

/// The same, made on first use.
Word *shadow_word(ShadowPage *page, size_t offset);

/// Whether Words are few enough to make one for a third reader. Most of a matrix product's inputs
/// have hundreds of readers.
bool shadow_has_room(void);

/// Adds a visit to a list. A full list keeps its oldest visits and the new one.
void shadow_remember(Visits *visits, Visit visit);

/// Forgets the visits to some bytes of a word, since a plain write has replaced them.
void shadow_overwrite(Word *word, uint8_t bytes);

/// Forgets every access to a region.
void shadow_free(Shadow *shadow);
