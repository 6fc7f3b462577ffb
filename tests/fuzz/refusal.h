// Turns `die` into a jump back to the fuzz target, which links with --wrap=die.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

static jmp_buf refusal;
static char refusal_text[1024];

void __wrap_die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal_text, sizeof refusal_text, format, arguments);
    va_end(arguments);
    longjmp(refusal, 1);
}
