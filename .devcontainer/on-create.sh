#!/bin/sh
# Runs once in a new container, from the course's root.
set -eu

# A copy that has been through Windows may have lost the execute bit.
[ -x course ] || chmod +x course
# A runner that was compiled outside the container may need a newer C library.
rm -f build/runner/[0-9]*
# Installs the tools, and writes the editor's compile_commands.json.
./course manifest >/dev/null
