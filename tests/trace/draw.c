// Usage: draw-recording RECORDING [NOTES]
// Prints the picture, and then the summary. With NOTES, the check is taken to have failed.
#include "trace/trace.h"

int main(int argc, char **argv)
{
    Trace trace;
    trace_read(&trace, argv[1], argc > 2);
    trace_follow(&trace);
    puts(trace_draw(&trace, "", argc > 2 ? argv[2] : ""));
    trace_summarise(&trace, stdout);
    return 0;
}
