/* MoTeC export: a log (.ld) of float channels at the tick rate, and its lap beacons (.ldx). MoTeC
 * publishes no layout; this is the one that public readers agree on. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "client/analyst/export.h"
#include "client/analyst/output.h"
#include "client/telemetry/date.h"
#include "common/base/text.h"

typedef enum { FROM_CHANNEL, FROM_SPEED, FROM_LAT, FROM_LONG, FROM_DISTANCE, FROM_LAP } Source;

typedef struct {
    const char *name, *short_name, *unit;
    float scale;
    Source source;
    ChannelId channel;
} LogChannel;

// clang-format off
#define FOUR_WHEELS(name, short_name, unit, scale, first) \
    {name " FL", short_name "FL", unit, scale, FROM_CHANNEL, (first) + WHEEL_FL}, \
    {name " FR", short_name "FR", unit, scale, FROM_CHANNEL, (first) + WHEEL_FR}, \
    {name " RL", short_name "RL", unit, scale, FROM_CHANNEL, (first) + WHEEL_RL}, \
    {name " RR", short_name "RR", unit, scale, FROM_CHANNEL, (first) + WHEEL_RR}

static const LogChannel log_channels[] = {
    {"Ground Speed", "Speed", "km/h", KMH_PER_MPS, FROM_SPEED},
    {"Throttle Pos", "Thr", "%", 100, FROM_CHANNEL, CHANNEL_THROTTLE},
    {"Brake Pos", "Brake", "%", 100, FROM_CHANNEL, CHANNEL_BRAKE},
    {"Engine RPM", "RPM", "rpm", 1, FROM_CHANNEL, CHANNEL_RPM},
    {"Gear", "Gear", "", 1, FROM_CHANNEL, CHANNEL_GEAR},
    {"Steered Angle", "Steer", "deg", 1, FROM_CHANNEL, CHANNEL_WHEEL_ANGLE},
    {"G Force Lat", "GLat", "G", 1, FROM_LAT},
    {"G Force Long", "GLong", "G", 1, FROM_LONG},
    {"Lap Distance", "Dist", "m", 1, FROM_DISTANCE},
    {"Lap Number", "Lap", "", 1, FROM_LAP},
    {"Nitro Level", "Nitro", "%", 100, FROM_CHANNEL, CHANNEL_NITRO},
    {"Car Pos X", "X", "m", 1, FROM_CHANNEL, CHANNEL_X},
    {"Car Pos Y", "Y", "m", 1, FROM_CHANNEL, CHANNEL_Y},
    {"Car Pos Z", "Z", "m", 1, FROM_CHANNEL, CHANNEL_Z},
    FOUR_WHEELS("Susp Pos", "Susp", "mm", 1000, CHANNEL_TRAVEL),
    FOUR_WHEELS("Slip Ratio", "Ratio", "%", 100, CHANNEL_SLIP_RATIO),
    FOUR_WHEELS("Slip Angle", "Angle", "deg", 1, CHANNEL_SLIP_ANGLE),
};
// clang-format on

enum {
    LOG_CHANNELS = COUNT_OF(log_channels),
    HEADER_BYTES = 1762,
    RECORD_BYTES = 124,
    DATA_OFFSET = HEADER_BYTES + LOG_CHANNELS * RECORD_BYTES,
    BATCH_SAMPLES = 1024,
};

/* One car's files. A log holds each channel whole, so samples go to their places a batch at a time.
 */
typedef struct {
    const Stint *stint;
    FileDraft data, beacons;
    int failure; /* the error number of a seek that failed */
    int sample_count, samples_written, samples_waiting;
    float latest[LOG_CHANNELS];
    float batch[LOG_CHANNELS][BATCH_SAMPLES];
} Log;

static void pad_to(Buffer *out, size_t offset) {
    size_t count = offset - out->size;
    memset(buffer_extend(out, count), 0, count);
}

static void put_number_at(Buffer *out, size_t offset, uint64_t value, int size) {
    pad_to(out, offset);
    buffer_put_uint(out, value, size);
}

static void put_text_at(Buffer *out, size_t offset, const char *text, size_t room) {
    char fitted[64];
    text_clean(fitted, room, text, room);
    pad_to(out, offset);
    buffer_append(out, fitted, strlen(fitted));
}

static uint64_t channel_offset(const Log *log, int index) {
    return DATA_OFFSET + (uint64_t)index * (uint64_t)log->sample_count * sizeof(float);
}

static void put_channel_record(const Log *log, int index, Buffer *out) {
    enum { FIRST_ID = 0x2ee1, TYPE_FLOAT = 7 };
    size_t at = HEADER_BYTES + (size_t)index * RECORD_BYTES;
    put_number_at(out, at, index > 0 ? at - RECORD_BYTES : 0, 4);
    buffer_put_uint(out, index + 1 < LOG_CHANNELS ? at + RECORD_BYTES : 0, 4);
    buffer_put_uint(out, channel_offset(log, index), 4);
    buffer_put_uint(out, (uint64_t)log->sample_count, 4);
    /* Then id, type, sample size and rate; and a shift, multiplier, scale and decimals that change
     * nothing. */
    const int words[] = {FIRST_ID + index, TYPE_FLOAT, sizeof(float), TICK_HZ, 0, 1, 1, 0};
    for (int i = 0; i < COUNT_OF(words); i++)
        buffer_put_uint(out, (uint64_t)words[i], 2);
    put_text_at(out, at + 32, log_channels[index].name, 32);
    put_text_at(out, at + 64, log_channels[index].short_name, 8);
    put_text_at(out, at + 72, log_channels[index].unit, 12);
}

static void write_header(const Log *log, const Recording *recording) {
    const RaceSetup *setup = recording_setup(recording);
    Buffer out = {0};
    put_number_at(&out, 0, 0x40, 4);
    put_number_at(&out, 8, HEADER_BYTES, 4);
    put_number_at(&out, 12, DATA_OFFSET, 4);
    put_number_at(&out, 66, 1000000, 4);
    put_number_at(&out, 70, 1, 4); /* the logger's serial number */
    put_text_at(&out, 74, "ADL", 8);
    put_number_at(&out, 82, 420, 2);
    put_number_at(&out, 86, LOG_CHANNELS, 4);
    put_text_at(&out, 94, date_of_race(recording_provenance(recording), "%d/%m/%Y").text, 16);
    put_text_at(&out, 126, date_of_race(recording_provenance(recording), "%H:%M:%S").text, 16);
    put_text_at(&out, 158, setup->entrants[log->stint->car].name, 64);
    put_text_at(&out, 222, race_setup_model(setup, log->stint->car)->name, 64);
    put_text_at(&out, 350, setup->track->name, 64);
    for (int i = 0; i < LOG_CHANNELS; i++)
        put_channel_record(log, i, &out);
    pad_to(&out, DATA_OFFSET);
    fwrite(out.data, 1, out.size, log->data.stream);
    buffer_free(&out);
}

/* A beacon at the green light and at each crossing of the line, timed from the log's first sample.
 */
static void write_beacons(const Log *log, const Recording *recording) {
    FILE *stream = log->beacons.stream;
    fputs("<?xml version=\"1.0\"?>\n<LDXFile Version=\"1.6\">\n <Layers>\n  <Layer>\n"
          "   <MarkerBlock>\n    <MarkerGroup Name=\"Beacons\" Index=\"3\">\n",
          stream);
    double first_s = race_time_s(log->stint->first_tick);
    double length_s = (double)log->sample_count / TICK_HZ;
    int count, number = 0;
    const RaceEvent *events = recording_events(recording, &count);
    for (int i = -1; i < count; i++) {
        if (i >= 0 && (events[i].kind != RACE_EVENT_LAP || events[i].car != log->stint->car))
            continue;
        double time_s = (i < 0 ? 0 : events[i].time_ms / 1000.0) - first_s;
        if (time_s > 0 && time_s <= length_s + 1e-3)
            fprintf(stream,
                    "     <Marker Version=\"100\" ClassName=\"BCN\" Name=\"Manual.%d\" Flags=\"77\""
                    " Time=\"%.0f\"/>\n",
                    ++number, time_s * 1e6);
    }
    fputs("    </MarkerGroup>\n   </MarkerBlock>\n  </Layer>\n </Layers>\n</LDXFile>\n", stream);
}

static void write_batch(Log *log) {
    for (int i = 0; i < LOG_CHANNELS && !log->failure; i++) {
        uint64_t offset = channel_offset(log, i) + (uint64_t)log->samples_written * sizeof(float);
        if (fseeko(log->data.stream, (off_t)offset, SEEK_SET) == 0)
            fwrite(log->batch[i], sizeof(float), (size_t)log->samples_waiting, log->data.stream);
        else
            log->failure = errno;
    }
    log->samples_written += log->samples_waiting;
    log->samples_waiting = 0;
}

/* A log has no holes, so the latest values stand for any ticks that the recording lacks. */
static void fill_until(Log *log, int32_t tick) {
    while (log->stint->first_tick + log->samples_written + log->samples_waiting <= tick) {
        for (int i = 0; i < LOG_CHANNELS; i++)
            log->batch[i][log->samples_waiting] = log->latest[i];
        if (++log->samples_waiting == BATCH_SAMPLES)
            write_batch(log);
    }
}

static void take_frame(Log *log, FrameSpot *spot, const RaceSetup *setup) {
    fill_until(log, spot->frame->tick - 1);
    Sample sample = sample_take(spot, setup, log->stint->car);
    const float derived[] = {[FROM_SPEED] = sample.speed_mps,
                             [FROM_LAT] = sample.accel_lat_g,
                             [FROM_LONG] = sample.accel_long_g,
                             [FROM_DISTANCE] = sample.distance_m,
                             [FROM_LAP] = (float)sample.lap};
    for (int i = 0; i < LOG_CHANNELS; i++) {
        const LogChannel *channel = &log_channels[i];
        log->latest[i] =
            channel->scale * (channel->source == FROM_CHANNEL
                                  ? frame_value(spot->frame, log->stint->car, channel->channel)
                                  : derived[channel->source]);
    }
}

/* The name asked for if there is one log; otherwise names that tell the drivers apart. */
static Path log_path(const Export *export, int car) {
    const char *output = export->request->output;
    struct stat status;
    bool named = output[0] && !(stat(output, &status) == 0 && S_ISDIR(status.st_mode));
    if (named && export->stint_count == 1)
        return path_format("%s", output);
    Buffer name = {0};
    buffer_printf(&name, "%s_%02d",
                  path_stem(named ? output : export->request->operands.items[0]).text, car + 1);
    text_write_file_name(&name, "_", recording_setup(export->recording)->entrants[car].name);
    buffer_printf(&name, ".ld");
    Path path = output[0] ? path_join(named ? path_folder(output).text : output, buffer_text(&name))
                          : path_format("%s", buffer_text(&name));
    buffer_free(&name);
    return path;
}

static bool log_open(Log *log, const Export *export, const Stint *stint, Error *error) {
    log->stint = stint;
    log->sample_count = stint->last_tick - stint->first_tick + 1;
    Path path = log_path(export, stint->car);
    Path beacons =
        path_format("%s%s", path.text, path_has_extension(path.text, ".ld") ? "x" : ".ldx");
    if (!output_open(export->request, path.text, &log->data, error))
        return false;
    if (!log->data.temporary.text[0])
        return error_set(error, "%s: a MoTeC log needs a file, not a pipe or a device", path.text);
    if (!output_open(export->request, beacons.text, &log->beacons, error))
        return false;
    write_header(log, export->recording);
    write_beacons(log, export->recording);
    return true;
}

/* Everything that can fail for want of space, done before any file is put in place. */
static bool log_finish(Log *log, Error *error) {
    fill_until(log, log->stint->last_tick);
    write_batch(log);
    if (!log->failure && (fflush(log->data.stream) != 0 || fflush(log->beacons.stream) != 0 ||
                          ferror(log->data.stream) || ferror(log->beacons.stream)))
        log->failure = errno;
    return !log->failure || error_set(error, "%s: %s", log->data.path.text, strerror(log->failure));
}

/* Holes are filled, so a few frames far apart could otherwise fill a disk. */
static bool check_holes(const Export *export, Error *error) {
    enum { MOST_MISSING_S = 600 };
    Survey survey;
    recording_survey(export->recording, &survey);
    int32_t length = export->last_tick - export->first_tick;
    return mini(survey.missing_ticks, length) <= MOST_MISSING_S * TICK_HZ ||
           error_set(error,
                     "a MoTeC log cannot have gaps, and over %d minutes of frames are "
                     "missing: export one --lap, or cut out a part",
                     MOST_MISSING_S / 60);
}

bool export_motec(const Export *export, Error *error) {
    Log *logs = memory_alloc((size_t) export->stint_count, sizeof *logs);
    Log *end = logs + export->stint_count;
    bool ok = check_holes(export, error);
    for (Log *log = logs; ok && log < end; log++)
        ok = log_open(log, export, &export->stints[log - logs], error);
    for (FrameSpot spot = {0}; ok && export_next(export, &spot);)
        for (Log *log = logs; log < end; log++)
            if (stint_covers(log->stint, &spot))
                take_frame(log, &spot, recording_setup(export->recording));
    for (Log *log = logs; ok && log < end; log++)
        ok = log_finish(log, error);
    for (Log *log = logs; log < end; log++) {
        ok = ok && file_draft_commit(&log->data, error) && file_draft_commit(&log->beacons, error);
        if (ok)
            puts(log->data.path.text);
        file_draft_discard(&log->data);
        file_draft_discard(&log->beacons);
    }
    free(logs);
    return ok;
}
