// Exercise C.2: run-length encoding. capstone.h has the contract. To check it: ./course check C.2
#include "capstone.h"

// TODO (about 190 lines): encode_scratch_bytes and encode_runs.
