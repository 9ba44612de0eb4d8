#include "common/replay/journal.h"

#include <assert.h>
#include <string.h>

#include "common/frame/channel.h"

typedef enum { RECORD_EVENT = 1, RECORD_NOTICE, RECORD_RESULTS } RecordType;

enum {
    MOST_NOTICES = 30000,
    /* The rest of the limit is kept for laps, penalties and the like. */
    MOST_EVENTS_IN_DETAIL = LIMIT_RECORDING_EVENTS / 10 * 9,
    /* No car keeps up an event every EVENT_INTERVAL_MS, and none is told of EVENT_SLACK_MS late. */
    EVENT_INTERVAL_MS = 10,
    EVENT_SLACK_MS = 2000,
};

/* Events far outnumber all other records, so they are varints rather than MessagePack: a mask of
 * the numbers that are not zero, then those, in their schema's order. Floats keep their exact bits.
 */
typedef struct {
    int count;
    struct {
        size_t offset;
        const Field *field;
    } numbers[sizeof(RaceEvent) / sizeof(int32_t)];
} EventLayout;

static void lay_out(EventLayout *layout, const Schema *schema, size_t base) {
    for (const Field *field = schema->fields; field < schema->fields + schema->field_count; field++)
        for (int i = 0; i < maxi(field->capacity, 1); i++) {
            size_t offset = base + field->offset + (size_t)i * field->size;
            if (field->kind == FIELD_STRUCT) {
                lay_out(layout, field->schema, offset);
                continue;
            }
            assert(field->size == sizeof(int32_t));
            layout->numbers[layout->count].offset = offset;
            layout->numbers[layout->count++].field = field;
        }
}

static void finish_record(RecordType type, Buffer *body, Buffer *out) {
    buffer_put_varint(out, type);
    buffer_put_varint(out, body->size);
    buffer_append(out, body->data, body->size);
    buffer_free(body);
}

void record_event(const RaceEvent *event, Buffer *out) {
    EventLayout layout = {0};
    lay_out(&layout, &race_event_schema, 0);
    int32_t words[COUNT_OF(layout.numbers)];
    uint64_t mask = 0;
    for (int i = 0; i < layout.count; i++) {
        memcpy(&words[i], (const char *)event + layout.numbers[i].offset, sizeof words[i]);
        mask |= (uint64_t)(words[i] != 0) << i;
    }
    Buffer body = {0};
    buffer_put_varint(&body, mask);
    for (int i = 0; i < layout.count; i++) {
        if (words[i] && layout.numbers[i].field->kind == FIELD_FLOAT)
            buffer_put_uint(&body, (uint32_t)words[i], 4);
        else if (words[i])
            buffer_put_varint(&body, zigzag_encode(words[i]));
    }
    finish_record(RECORD_EVENT, &body, out);
}

static bool unpack_event(const EventLayout *layout, Bytes body, RaceEvent *event) {
    *event = (RaceEvent){0};
    Reader reader = {body};
    uint64_t mask = reader_varint(&reader);
    for (int i = 0; i < layout->count && mask >> i; i++) {
        if (!(mask >> i & 1))
            continue;
        const Field *field = layout->numbers[i].field;
        void *place = (char *)event + layout->numbers[i].offset;
        double value;
        if (field->kind == FIELD_FLOAT)
            value = *(float *)place = reader_float(&reader);
        else
            value = *(int32_t *)place = zigzag_decode((uint32_t)reader_varint(&reader));
        if (value < field->min || value > field->max)
            return false;
    }
    return !reader.failed &&
           maxi(event->lap_number, event->lap.number) <= channels[CHANNEL_LAP].max;
}

void record_notice(const Notice *notice, Buffer *out) {
    Buffer body = {0};
    schema_pack(&notice_schema, notice, &body);
    finish_record(RECORD_NOTICE, &body, out);
}

void record_results(const Results *results, Buffer *out) {
    Buffer body = {0};
    schema_pack(&results_schema, results, &body);
    finish_record(RECORD_RESULTS, &body, out);
}

/* Results list each car once, in order of position. */
static bool unpack_results(Bytes body, int car_count, Results *results) {
    Error ignored;
    if (!schema_unpack(&results_schema, &body, results, &ignored) || results->count != car_count)
        return false;
    bool listed[LIMIT_CARS] = {0};
    for (int i = 0; i < car_count; i++) {
        int car = results->standings[i].car;
        if (car < 0 || car >= car_count || listed[car] || results->standings[i].position != i + 1)
            return false;
        listed[car] = true;
    }
    return true;
}

static bool next_record(Reader *records, uint64_t *type, Bytes *body) {
    *type = reader_varint(records);
    body->size = reader_varint(records);
    body->data = reader_take(records, body->size);
    return !records->failed;
}

bool records_find_results(Bytes records, int car_count, Results *results) {
    Reader reader = {records};
    uint64_t type;
    Bytes body;
    while (next_record(&reader, &type, &body))
        if (type == RECORD_RESULTS)
            return unpack_results(body, car_count, results);
    return false;
}

/* Whoever reads the events may count on there being few at any one time. */
static bool keeps_time(Journal *journal, const RaceEvent *event) {
    int32_t busy_ms = maxi(journal->busy_ms[event->car], event->time_ms) + EVENT_INTERVAL_MS;
    if (maxi(busy_ms, journal->latest_ms) > event->time_ms + EVENT_SLACK_MS)
        return false;
    journal->busy_ms[event->car] = busy_ms;
    journal->latest_ms = maxi(journal->latest_ms, event->time_ms);
    return true;
}

static void add_event(Journal *journal, const RaceEvent *event) {
    bool is_detail = event->kind == RACE_EVENT_SPLIT || event->kind == RACE_EVENT_SECTOR ||
                     event->kind == RACE_EVENT_CONTACT;
    if (journal->events.count < (is_detail ? MOST_EVENTS_IN_DETAIL : LIMIT_RECORDING_EVENTS) &&
        keeps_time(journal, event))
        *ARRAY_PUSH(journal->events) = *event;
    else
        journal->events_left_out = true;
}

static void add_notice(Journal *journal, Bytes body) {
    Notice notice;
    Error ignored;
    journal->notices_read++;
    if (schema_unpack(&notice_schema, &body, &notice, &ignored))
        *ARRAY_PUSH(journal->notices) = notice;
}

void journal_add(Journal *journal, Bytes records, const RaceSetup *setup) {
    EventLayout layout = {0};
    lay_out(&layout, &race_event_schema, 0);
    Reader reader = {records};
    uint64_t type;
    Bytes body;
    while (next_record(&reader, &type, &body)) {
        RaceEvent event;
        if (type == RECORD_EVENT && unpack_event(&layout, body, &event) &&
            race_event_is_valid(&event, setup->car_count, setup->track->gate_count))
            add_event(journal, &event);
        if (type == RECORD_NOTICE && journal->notices_read < MOST_NOTICES)
            add_notice(journal, body);
    }
    if (!journal->complete)
        journal->complete = records_find_results(records, setup->car_count, &journal->results);
}

void journal_free(Journal *journal) {
    free(journal->events.items);
    free(journal->notices.items);
    *journal = (Journal){0};
}
