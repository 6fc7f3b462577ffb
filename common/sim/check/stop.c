#include "stop.h"

KernelStop kernel_stop;

void stop_kernel(const Report *report)
{
    finding_report(report);
    kernel_stop.kind = report->kind;
    longjmp(kernel_stop.place, 1);
}
