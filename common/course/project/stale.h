/// @file
/// Whether something must be made again: the build, an answer's object, or a verdict. Each keeps
/// the fingerprint of what it was made from. Time stamps do not decide, since a file that is copied
/// or unpacked may bring an old one.
#pragma once

#include "base/text.h"

/// The settings, and then a line with the digest and the path of each file.
const char *fingerprint(Words settings, Words files);

/// The time by the clock of a folder's file system, which on a network may not be this machine's.
double time_in(const char *folder);

/// Whether a file was saved after `start`, so that work begun then may have read another text.
bool any_saved_since(Words files, double start);

/// Ninja and Make do go by stamps, so this renews the stamp of each changed source that looks old.
/// Gives the sources' fingerprint.
const char *touch_changed_sources(void);

/// The file in the build folder that has that fingerprint, as of the last command.
#define SOURCES_RECORD "sources.txt"
