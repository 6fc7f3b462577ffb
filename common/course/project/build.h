/// @file
/// Setting up, configuring and building with CMake, quietly unless something goes wrong.
#pragma once

#include "base/text.h"

/// Puts a usable nvcc, CMake and Ninja on PATH, and installs any that is missing.
void set_up_tools(void);

/// Switches to build-dev/, which has the repo's own tests.
void use_dev_build(void);

/// Configures if need be, brings the manifest up to date and reads it.
void open_course(void);

/// Builds these targets, or with none the default ones. If that fails, it shows the first errors
/// and stops.
void build(Words targets);

/// How many jobs a build or a test run should have at once.
const char *job_count(void);

/// A new folder in the build folder, which a later runner removes.
const char *scratch_folder(void);
