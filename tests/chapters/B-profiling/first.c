#include "rules.h"

static void run(const Case *c)
{
    check_repair(c, &(Select){.order = ANY_ORDER, .run = select_first}, first_cause,
                 UNCOALESCED_STORES);
}

const Check check = {.run = run, REPAIR_CASES};
