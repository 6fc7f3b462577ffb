#include "arguments.h"
#include "base/files.h"
#include "base/process.h"
#include "commands.h"
#include "die.h"
#include "project/build.h"

#include <stdio.h>
#include <string.h>

// The columns of the programs' CSV.
enum { ITEMS = 2, STEP = 4, FIRST_FIGURE = 5 };

static void print_row(const char *row, size_t figures)
{
    Words cells = split(row, ",");
    const char *line = format("%-24s %-14s", cells[STEP], cells[ITEMS]);
    for (size_t i = 0; i < figures; i++)
        line = format("%s %-14s", line, cells[FIRST_FIGURE + i]);
    printf("  %s\n", trim(line));
}

static void print_ladder(Words rows)
{
    bool timed = strstr(*rows, "median_us");
    size_t figures = timed ? 3 : 4;
    printf("The ladder: selecting half of the items%s\n",
           timed ? ", in microseconds" : ". The simulator counts; times need a GPU.");
    print_row(replace(replace(replace(*rows, "impl", "step"), "_us", ""), "_", " "), figures);
    for (; *rows; rows++)
        if (starts_with(*rows, "select,4,"))
            print_row(*rows, figures);
}

int demo_command(Words arguments)
{
    if (*arguments)
        refuse("demo takes no arguments");
    open_course();
    Words targets = NO_WORDS;
    for (Words id = manifest_list("finished"); *id; id++)
        targets = append(targets, format("chapter%s-solution", *id));
    if (!*targets)
        die("the demo runs the solutions, and this copy of the course has none. ./course check "
            "shows where to start.");
    build(targets);

    const char *csv = format("%s/ladder.csv", scratch_folder());
    for (const Chapter *chapter = course.chapters; chapter->id; chapter++) {
        if (!chapter->has_solutions)
            continue;
        printf("Chapter %s, %s\n", chapter->id, chapter->title);
        int status = run(WORDS(chapter_program(chapter, "-solution"), "--csv", csv));
        if (status != 0)
            die("chapter %s's finished program failed (%d)", chapter->id, status);
        putchar('\n');
    }
    print_ladder(split(read_file(csv), "\n"));
    puts("\nEvery result matched its reference. To begin, read chapters/0-baseline/README.md.");
    return 0;
}
