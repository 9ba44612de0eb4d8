#include "common/replay/notice.h"

static const Field notice_fields[] = {
    {FIELD(Notice, kind, FIELD_INT), .max = NOTICE_KIND_COUNT - 1},
    {FIELD(Notice, time_ms, FIELD_INT)},
    {FIELD(Notice, name, FIELD_TEXT), .max = LIMIT_NAME_CHARS},
    {FIELD(Notice, text, FIELD_TEXT), .max = LIMIT_CHAT_CHARS, .optional = true},
};
const Schema notice_schema = SCHEMA(Notice, notice_fields);

static const Field results_fields[] = {
    {FIELD(Results, time_ms, FIELD_INT)},
    {FIELD_LIST(Results, standings, count, FIELD_STRUCT), .schema = &standing_schema},
};
const Schema results_schema = SCHEMA(Results, results_fields);
