#include "rules.h"

static void run(const Case *c)
{
    check_repair(c, &(Select){.order = ANY_ORDER, .run = select_third}, third_cause, LOW_OCCUPANCY);
}

const Check check = {.run = run, REPAIR_CASES};
