/* A rate limit: something may happen a few times at once, and then only at a steady rate. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* All zero is fresh. */
typedef struct {
    double repaid_s; /* when all that was spent has come back */
} Allowance;

/* Whether there is any left of `burst` uses, of which one comes back every `interval_s`. */
static inline bool allowance_is_left(const Allowance *allowance, int burst, double interval_s,
                                     double now_s) {
    return allowance->repaid_s <= now_s + (burst - 1) * interval_s;
}

/* Uses one if there is. */
static inline bool allowance_spend(Allowance *allowance, int burst, double interval_s,
                                   double now_s) {
    if (!allowance_is_left(allowance, burst, interval_s, now_s))
        return false;
    allowance->repaid_s = fmax(allowance->repaid_s, now_s) + interval_s;
    return true;
}
