#include "rehearsal.h"

static void run(const Case *c)
{
    check_look_back(c, select_window, rehearse_window, 32);
}

const Check check = {.run = run,
                     .advise = advise,
                     .diagnose = diagnose,
                     .tile_states = DECOUPLED_STATES,
                     SINGLE_PASS_CASES};
