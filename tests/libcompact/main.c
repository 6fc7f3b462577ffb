// Usage: test-libcompact [TEST...]. With no names it runs them all, which needs a GPU.
#include "backend.h"
#include "tests.h"

#include <stdio.h>
#include <string.h>

#define TEST_ROW(name, function) {name, function},
static const struct {
    const char *name;
    void (*run)(void);
} TESTS[] = {EACH_TEST(TEST_ROW)};

static void run_test(size_t index)
{
    use_schedule(index + 1, 4);
    TESTS[index].run();
    expect_no_findings();
    printf("%s: passed on the %s\n", TESTS[index].name, backend_name());
    fflush(stdout);
}

static size_t find_test(const char *name)
{
    for (size_t index = 0; index < COUNT_OF(TESTS); index++)
        if (strcmp(TESTS[index].name, name) == 0)
            return index;
    die("there is no test called %s", name);
}

int main(int argc, char **argv)
{
    backend_start(argv);
    if (argc == 1 && backend_is_simulator()) {
        puts("skipped: there is no GPU");
        return EXIT_SKIPPED;
    }
    for (int i = 1; i < argc; i++)
        run_test(find_test(argv[i]));
    for (size_t index = 0; argc == 1 && index < COUNT_OF(TESTS); index++)
        run_test(index);
    return 0;
}
