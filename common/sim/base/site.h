/// @file
/// Lines of the simulated program's source, on the device and on the host.
#pragma once

#include "support.h"

/// One source line. There is one Site for each, and it lives as long as the process.
typedef struct {
    const char *file;
    unsigned line;
    uint32_t id;
    bool in_library;  ///< See is_library_file.
    SimCounts counts; ///< Of the launch that is running.
} Site;

/// The Site of a line, made on first use.
Site *site_at(const char *path, unsigned line);

/// The Site with this id, below site_count.
Site *site_by_id(uint32_t id);

/// How many Sites there are.
uint32_t site_count(void);

/// "file:line".
Phrase name_site(const Site *site);

/// Whether a file belongs to the toolkit or the system, where a mistake is not to be mended.
bool is_library_file(const char *path);

/// If each CUDA call on a line is a statement by itself, words that name the call; otherwise "".
Phrase discarded_call(const Site *site);

/// The host's return addresses at some moment. Taking them is cheap; resolving them is not.
typedef struct {
    void *frames[40]; ///< Thrust's calls are some 20 deep.
    int count;
    const char *kernel; ///< If set, its stand-in on the host is passed over for the launch's line.
} HostTrace;

/// Where the host is now.
HostTrace host_trace(void);

/// Whether two traces have the same frames.
bool same_trace(const HostTrace *a, const HostTrace *b);

/// The innermost line of the program's own source in a trace. It needs addr2line and -g1.
Site *host_site(const HostTrace *trace);

/// Whether a trace passes through Thrust.
bool is_called_by_thrust(const HostTrace *trace);
