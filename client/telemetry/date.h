/* When a recorded race was run, in local time. */
#pragma once

#include "common/replay/header.h"

#define DATE_IN_FIGURES "%Y-%m-%d %H:%M"
#define DATE_IN_WORDS "%d %b %Y, %H:%M"

typedef struct {
    char text[32];
} DateText;

/* As strftime formats it; empty if the recording's time is no date. */
DateText date_of_race(const Provenance *provenance, const char *format);
