#include "rules.h"

static void run(const Case *c)
{
    check_repair(c, &(Select){.order = ANY_ORDER, .run = select_second}, second_cause,
                 BANK_CONFLICTS);
}

const Check check = {.run = run, REPAIR_CASES};
