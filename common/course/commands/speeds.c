#include "bench/speeds.h"
#include "arguments.h"
#include "commands.h"

int speeds_command(Words arguments)
{
    if (!*arguments)
        refuse("name a table");
    print_table(*arguments, read_timings(arguments + 1));
    return 0;
}
