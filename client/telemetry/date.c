#include "client/telemetry/date.h"

#include <time.h>

DateText date_of_race(const Provenance *provenance, const char *format) {
    DateText date;
    time_t started = (time_t)provenance->started_unix_s;
    struct tm local;
    if (!localtime_r(&started, &local) || !strftime(date.text, sizeof date.text, format, &local))
        date.text[0] = '\0';
    return date;
}
