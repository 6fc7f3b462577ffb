// Exercise C.1: your own select. capstone.h has the contract. To check it: ./course check C.1
#include "capstone.h"

// TODO (about 170 lines): select_scratch_bytes and select_greater.
