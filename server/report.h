/* What the server prints: JSON Lines for programs, or sentences and tables for people. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "common/race/race.h"

typedef struct {
    FILE *results, *messages; /* standard output and standard error */
    bool json;
} Report;

/* Prints the event, which it frees, or else the sentence. */
void report_event(const Report *report, json_t *event, const char *format, ...) PRINTF_LIKE(3);

/* Something has gone wrong: "chicane-server: ..." among the messages. */
void report_trouble(const Report *report, const char *format, ...) PRINTF_LIKE(2);

void report_lap(const Report *report, const RaceSetup *setup, const Lap *lap);

/* `results` is the event, and stays the caller's. */
void report_results(const Report *report, json_t *results);
