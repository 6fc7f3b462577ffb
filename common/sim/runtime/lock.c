// One host thread at a time is in the simulator.
#include "runtime.h"

#include "sim/check/guard.h"

pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

int lock(void)
{
    int error = pthread_mutex_lock(&mutex);
    guard_pause();
    return error;
}

void unlock(const int *held)
{
    (void)held;
    guard_resume();
    pthread_mutex_unlock(&mutex);
}
