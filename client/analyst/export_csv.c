/* CSV export. printf would take most of the time, so numbers are written as scaled integers. */
#include <string.h>

#include "client/analyst/export.h"
#include "common/base/text.h"

typedef enum { FROM_CHANNEL, FROM_DISTANCE, FROM_SPEED, FROM_ACCEL_LONG, FROM_ACCEL_LAT } Source;

typedef struct {
    Source source;
    ChannelId channel;
    int decimals;
    const char *name; /* a channel's is made from its own name and unit */
    double scale;     /* from the source's number to the last decimal's units */
} Column;

/* These follow time_s, driver and lap. The wheels' channels come next, and then all the others. */
static const Column leading_columns[] = {
    {FROM_DISTANCE, .decimals = 2, .name = "distance_m"},
    {.channel = CHANNEL_X},
    {.channel = CHANNEL_Y},
    {.channel = CHANNEL_Z},
    {FROM_SPEED, .decimals = 2, .name = "speed_kmh"},
    {.channel = CHANNEL_THROTTLE},
    {.channel = CHANNEL_BRAKE},
    {.channel = CHANNEL_STEER},
    {.channel = CHANNEL_GEAR},
    {.channel = CHANNEL_RPM},
    {.channel = CHANNEL_NITRO},
    {FROM_ACCEL_LONG, .decimals = 3, .name = "accel_long_g"},
    {FROM_ACCEL_LAT, .decimals = 3, .name = "accel_lat_g"},
};

enum { MOST_COLUMNS = COUNT_OF(leading_columns) + CHANNEL_COUNT, NUMBER_BYTES = 24 };

typedef struct {
    Column columns[MOST_COLUMNS];
    int count;
    bool taken[CHANNEL_COUNT];
} Layout;

/* Enough to write one count exactly, or else to tell any two counts apart. */
static int decimals_for(float resolution) {
    int decimals = 0;
    for (float scaled = resolution; decimals < 3 && fabsf(scaled - roundf(scaled)) > 1e-4f;
         decimals++)
        scaled *= 10;
    return decimals;
}

static void add_column(Layout *layout, Column column) {
    column.scale = 1;
    if (column.source == FROM_CHANNEL) {
        if (layout->taken[column.channel])
            return;
        layout->taken[column.channel] = true;
        column.decimals = decimals_for(channels[column.channel].resolution);
        column.scale = channels[column.channel].resolution;
    }
    /* Rounding takes out what a float adds to a resolution like 0.004. */
    column.scale = round(column.scale * pow(10, column.decimals + 4)) / 1e4;
    layout->columns[layout->count++] = column;
}

static void lay_out(Layout *layout) {
    *layout = (Layout){.taken = {[CHANNEL_LAP] = true, [CHANNEL_PROGRESS] = true}};
    for (int i = 0; i < COUNT_OF(leading_columns); i++)
        add_column(layout, leading_columns[i]);
    for (int id = CHANNEL_TRAVEL; id < CHANNEL_SURFACE + WHEELS; id++)
        add_column(layout, (Column){.channel = id});
    for (int id = 0; id < CHANNEL_COUNT; id++)
        add_column(layout, (Column){.channel = id});
}

static void write_heading(const Layout *layout, FILE *stream) {
    fputs("time_s,driver,lap", stream);
    for (const Column *column = layout->columns; column < layout->columns + layout->count;
         column++) {
        const Channel *channel = &channels[column->channel];
        fprintf(stream, ",%s", column->name ? column->name : channel->name);
        if (!column->name && channel->unit[0] && strcmp(channel->unit, channel->name) != 0)
            fprintf(stream, "_%s", channel->unit);
    }
    fputc('\n', stream);
}

/* Writes `scaled` rounded, with a point before its last `decimals` digits, and a comma. */
static inline char *put_number(char *out, double scaled, int decimals) {
    static const uint32_t powers_of_ten[] = {1, 10, 100, 1000, 10000, 100000};
    uint32_t rest = (uint32_t)(int64_t)(fabs(scaled) + 0.5);
    *out = '-';
    out += (scaled < 0) & (rest != 0);
    int digits = decimals + 1;
    for (uint64_t beyond = powers_of_ten[digits]; rest >= beyond; beyond *= 10)
        digits++;
    char *end = out + digits + (decimals > 0), *at = end;
    for (int i = 0; i < decimals; i++, rest /= 10)
        *--at = (char)('0' + rest % 10);
    if (decimals)
        *--at = '.';
    for (; at > out; rest /= 10)
        *--at = (char)('0' + rest % 10);
    *end = ',';
    return end + 1;
}

static void put_row(const Layout *layout, FrameSpot *spot, const RaceSetup *setup, int car,
                    const Buffer *name, Buffer *rows) {
    Sample sample = sample_take(spot, setup, car);
    const float derived[] = {[FROM_DISTANCE] = sample.distance_m,
                             [FROM_SPEED] = sample.speed_mps * KMH_PER_MPS,
                             [FROM_ACCEL_LONG] = sample.accel_long_g,
                             [FROM_ACCEL_LAT] = sample.accel_lat_g};
    const int32_t *counts = spot->frame->cars[car].values;
    char *out =
        (char *)buffer_extend(rows, name->size + (size_t)(layout->count + 2) * NUMBER_BYTES);
    out = put_number(out, race_time_s(spot->frame->tick) * 1e4, 4);
    out = mempcpy(out, name->data, name->size);
    out = put_number(out, sample.lap, 0);
    for (const Column *column = layout->columns; column < layout->columns + layout->count;
         column++) {
        double value = column->source == FROM_CHANNEL ? (double)counts[column->channel]
                                                      : derived[column->source];
        out = put_number(out, value * column->scale, column->decimals);
    }
    out[-1] = '\n';
    rows->size = (size_t)(out - (char *)rows->data);
}

void export_csv(const Export *export, FILE *stream) {
    enum { BATCH_BYTES = 65536 };
    const RaceSetup *setup = recording_setup(export->recording);
    Buffer names[LIMIT_CARS] = {0}, rows = {0};
    for (int car = 0; car < setup->car_count; car++) {
        text_write_csv(&names[car], setup->entrants[car].name);
        buffer_printf(&names[car], ",");
    }
    Layout layout;
    lay_out(&layout);
    write_heading(&layout, stream);
    FrameSpot spot = {0};
    for (bool more = true; more;) {
        more = !ferror(stream) && export_next(export, &spot);
        for (const Stint *stint = export->stints;
             more && stint < export->stints + export->stint_count; stint++)
            if (stint_covers(stint, &spot))
                put_row(&layout, &spot, setup, stint->car, &names[stint->car], &rows);
        if (rows.size > (more ? BATCH_BYTES : 0)) {
            fwrite(rows.data, 1, rows.size, stream);
            rows.size = 0;
        }
    }
    for (int car = 0; car < setup->car_count; car++)
        buffer_free(&names[car]);
    buffer_free(&rows);
}
