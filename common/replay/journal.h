/* The records in a recording's event chunks (race events, notices and the results), and the journal
 * that a reader gathers from them. */
#pragma once

#include "common/replay/notice.h"

/* Each appends one record. */
void record_event(const RaceEvent *event, Buffer *out);
void record_notice(const Notice *notice, Buffer *out);
void record_results(const Results *results, Buffer *out);

/* Whether untrusted records hold results for `car_count` cars, which are then given. */
bool records_find_results(Bytes records, int car_count, Results *results);

/* All zero is empty. */
typedef struct {
    ARRAY(RaceEvent) events;
    ARRAY(Notice) notices;
    bool complete;
    Results results;
    bool events_left_out; /* for being too many, in all or at one time */

    int notices_read;
    int32_t latest_ms;           /* of any event */
    int32_t busy_ms[LIMIT_CARS]; /* when each car's events would end, if they were spaced out */
} Journal;

/* Takes in untrusted records, leaving out those that it does not know, that cannot be true of this
 * race, or that are past the limits. */
void journal_add(Journal *journal, Bytes records, const RaceSetup *setup);

void journal_free(Journal *journal);
