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
    uint32_t time;      ///< Its launch's clock.
    uint32_t site : 31; ///< A Site's id.
    uint32_t async : 1; ///< Made by a copy that the thread started, not by the thread.
} Stamp;

/// The plain accesses that a later one could race with. Of many unordered readers, the two
/// furthest apart are kept: whoever is ordered after both is nearly always ordered after all.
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
    Stamp writer;
    uint64_t address;
    size_t size;
    uint8_t old_bytes[16], old_states[16];
    Release old_release;
} Delay;

/// The atomic, relaxed and volatile accesses of one kind to a word.
typedef struct {
    Stamp stamps[2];
    uint8_t bytes[2];     ///< Which of the word's bytes, as bits.
    bool block_scoped[2]; ///< Atomic only towards its own block.
} StrongAccesses;

/// The extra record of a word that threads use to communicate.
typedef struct {
    StrongAccesses reads, writes;
    ThreadId launch; ///< The launch that `release` and `delay` belong to.
    Release release;
    Delay delay;
} SyncWord;

/// The shadow of SHADOW_PAGE_BYTES.
typedef struct {
    Cell whole;         ///< Stands for the page while `cells` is NULL.
    unsigned cell_bits; ///< A cell covers 2^cell_bits bytes.
    Cell *cells;
    SyncWord **sync_words; ///< NULL, or a pointer or NULL for each word.
} ShadowPage;

/// The shadow of one region.
typedef struct {
    size_t bytes;
    ShadowPage *pages; ///< Made on first use.
} Shadow;

/// The page that holds a byte of a region.
ShadowPage *shadow_page(Shadow *shadow, size_t offset);

/// Makes the page's cells no larger than 2^cell_bits bytes.
void shadow_split(ShadowPage *page, unsigned cell_bits);

/// Returns the page to a single cell, with nothing in it.
void shadow_clear(ShadowPage *page);

/// The SyncWord for a byte of a region, made on first use.
SyncWord *shadow_sync_word(Shadow *shadow, size_t offset);

/// Forgets every access to a region.
void shadow_free(Shadow *shadow);
