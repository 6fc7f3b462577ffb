#include "rehearsal.h"

static void run(const Case *c)
{
    check_look_back(c, select_serial, rehearse_serial, 1);
}

const Check check = {.run = run,
                     .advise = advise,
                     .diagnose = diagnose,
                     .tile_states = DECOUPLED_STATES,
                     SINGLE_PASS_CASES};
