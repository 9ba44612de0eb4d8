/* What a recording holds beside frames and the race's own events: who came, went and spoke, and the
 * results. */
#pragma once

#include "common/race/standings.h"

typedef enum { NOTICE_JOINED, NOTICE_LEFT, NOTICE_CHAT, NOTICE_KIND_COUNT } NoticeKind;

typedef struct {
    NoticeKind kind;
    int32_t time_ms; /* race time */
    char name[NAME_BYTES];
    char text[CHAT_BYTES]; /* for chat */
} Notice;

typedef struct {
    int32_t time_ms; /* race time at which they were taken */
    int count;
    Standing standings[LIMIT_CARS]; /* in order of position */
} Results;

extern const Schema notice_schema, results_schema;
