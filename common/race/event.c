#include "common/race/event.h"

#include "common/sim/car.h"

#define CAR_INDEX .max = (LIMIT_CARS - 1)
#define TIME_SPAN .max = RACE_MAX_MS

const char *lap_fault_reason(LapFault fault) {
    static const char *const reasons[LAP_FAULT_COUNT] = {
        [LAP_OFF_TRACK] = "off track",
        [LAP_CUT] = "cut a corner",
        [LAP_MISSED_CHECKPOINT] = "missed a checkpoint",
        [LAP_RESET] = "reset",
    };
    return reasons[fault];
}

static const Field lap_fields[] = {
    {FIELD(Lap, car, FIELD_INT), CAR_INDEX},
    {FIELD(Lap, number, FIELD_INT), .max = RACE_MAX_COUNT},
    {FIELD(Lap, time_ms, FIELD_INT), TIME_SPAN},
    {FIELD_ARRAY(Lap, sectors_ms, FIELD_INT), TIME_SPAN},
    {FIELD(Lap, fault, FIELD_INT), .max = LAP_FAULT_COUNT - 1, .optional = true},
};
static const Schema lap_schema = SCHEMA(Lap, lap_fields);

static const Field position_fields[] = {
    {FIELD(Vec3, x, FIELD_FLOAT), .min = -CAR_RANGE_M * 2, .max = CAR_RANGE_M * 2},
    {FIELD(Vec3, y, FIELD_FLOAT), .min = -CAR_RANGE_M * 2, .max = CAR_RANGE_M * 2},
    {FIELD(Vec3, z, FIELD_FLOAT), .min = -CAR_RANGE_M * 2, .max = CAR_RANGE_M * 2},
};
static const Schema position_schema = SCHEMA(Vec3, position_fields);

static const Field event_fields[] = {
    {FIELD(RaceEvent, kind, FIELD_INT), .max = RACE_EVENT_KIND_COUNT - 1},
    {FIELD(RaceEvent, car, FIELD_INT), CAR_INDEX},
    {FIELD(RaceEvent, time_ms, FIELD_INT), TIME_SPAN},
    {FIELD(RaceEvent, lap_number, FIELD_INT), .max = RACE_MAX_COUNT, .optional = true},
    {FIELD(RaceEvent, index, FIELD_INT), .max = RACE_MAX_COUNT, .optional = true},
    {FIELD(RaceEvent, duration_ms, FIELD_INT), TIME_SPAN, .optional = true},
    {FIELD(RaceEvent, fault, FIELD_INT), .max = LAP_FAULT_COUNT - 1, .optional = true},
    {FIELD(RaceEvent, other, FIELD_INT), .min = -1, CAR_INDEX, .optional = true},
    {FIELD(RaceEvent, position, FIELD_STRUCT), .schema = &position_schema, .optional = true},
    {FIELD(RaceEvent, speed_mps, FIELD_FLOAT), .max = 10 * CAR_SPEED_MAX, .optional = true},
    {FIELD(RaceEvent, lap, FIELD_STRUCT), .schema = &lap_schema, .optional = true},
};
const Schema race_event_schema = SCHEMA(RaceEvent, event_fields);

bool race_event_is_valid(const RaceEvent *event, int car_count, int gate_count) {
    int index_count = event->kind == RACE_EVENT_SECTOR ? LAP_SECTORS : gate_count;
    if (event->kind == RACE_EVENT_LAP && (event->lap.car != event->car || event->lap.number < 1))
        return false;
    if (event->kind == RACE_EVENT_VOID && event->fault == LAP_VALID)
        return false;
    return event->car < car_count && event->other < car_count && event->index < index_count;
}
