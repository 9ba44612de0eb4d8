#include "client/link/stint.h"

#include <unistd.h>

/* A spectator plays this far behind the newest frame: frames come in pieces a tenth of a second
 * long, a crowd is served over as long again, and a moment draws on frames after it. */
static const double live_lag_s = 0.3;
/* A smaller error is made up by playing a little faster or slower. */
static const double live_jump_s = 1, live_ease_s = 2;

static bool has_own_car(const Stint *stint) {
    return stint->start.car < recording_setup(stint->race.recording)->car_count;
}

static Sink *open_file(void *context) {
    Stint *stint = context;
    const LinkOptions *options = stint->options;
    if (!options->record_dir || options->no_history || !has_own_car(stint))
        return NULL;
    if (!ration_take(stint->ration, RATION_FILE_BYTES, &stint->warning)) {
        error_add_context(&stint->warning, "this race is not recorded");
        return NULL;
    }
    stint->sink = sink_create(options->record_dir,
                              recording_setup(stint->race.recording)->track->name, &stint->warning);
    if (!stint->sink)
        return NULL;
    sink_set_ration(stint->sink, stint->ration);
    stint->race.path = path_absolute(sink_path(stint->sink));
    return stint->sink;
}

Stint *stint_create(const LinkOptions *options, Ration *ration, RaceStart start, int serial,
                    int skill) {
    Stint *stint = memory_alloc(1, sizeof *stint);
    stint->race = (LinkRace){serial, .recording = recording_create(), .own_car = start.car};
    stint->holders = 1;
    stint->options = options;
    stint->ration = ration;
    stint->start = start;
    stint->skill = skill;
    stint->writer = writer_create(
        NULL,
        (WriterOutputs){.live = stint->race.recording, .open_file = open_file, .context = stint});
    stint->loaded = !options->loads_slowly;
    stint->played_s = -INFINITY;
    return stint;
}

LinkRace *link_race_hold(LinkRace *race) {
    ((Stint *)race)->holders++;
    return race;
}

void link_race_release(LinkRace *race) {
    Stint *stint = (Stint *)race;
    if (!stint || --stint->holders > 0)
        return;
    recording_free(race->recording);
    free(stint);
}

static CarInput next_input(void *context, const RaceCar *car, int32_t tick) {
    Stint *stint = context;
    const LinkOptions *options = stint->options;
    if (options->autopilot)
        return bots_input(stint->autopilot, stint->race.own_car, car, tick);
    return options->input ? options->input(options->context, car, tick)
                          : (CarInput){.assists = ASSIST_ALL};
}

static void take_frame(void *context, const Frame *frame) {
    Stint *stint = context;
    if (stint->autopilot)
        bots_observe(stint->autopilot, frame);
    if (stint->writer && !stint->options->no_history) {
        writer_frame(stint->writer, frame);
        stint->frames++;
    }
}

static void start_predicting(Stint *stint) {
    prediction_free(stint->prediction);
    stint->prediction =
        prediction_create(&(PredictionOptions){.setup = stint->race.setup,
                                               .car = stint->start.car,
                                               .serial = stint->start.serial,
                                               .input = next_input,
                                               .frame = take_frame,
                                               .context = stint,
                                               .unseen = stint->options->no_history});
}

static void end_copy(Stint *stint) {
    file_draft_discard(&stint->copy);
    stint->copy_room = 0;
}

void stint_rejoin(Stint *stint) {
    end_copy(stint);
    if (stint->prediction && stint->writer)
        start_predicting(stint);
}

static bool take_header(Stint *stint, Error *error) {
    if (!has_own_car(stint))
        return error_set(error, "our car is not in the race");
    stint->race.setup = recording_setup(stint->race.recording);
    if (stint->start.car >= 0)
        start_predicting(stint);
    return true;
}

bool stint_take_portion(Stint *stint, const Portion *portion, Error *error) {
    /* After a rejoin the server starts again from the header. */
    if (!stint->writer || portion->offset < stint->next_offset)
        return true;
    stint->next_offset = portion->offset + portion->bytes.size;
    if (!writer_relay(stint->writer, portion->bytes, error))
        return false;
    return stint->race.setup || !recording_setup(stint->race.recording) ||
           take_header(stint, error);
}

static void stop_writing(Stint *stint) {
    writer_close(stint->writer);
    stint->writer = NULL;
}

bool stint_take_end(Stint *stint, const RaceEnd *end) {
    stop_writing(stint);
    if (!end->has_copy || !stint->sink || stint->start.car < 0 || stint->frames > end->last_tick ||
        stint->copy_room || !file_draft_open(&stint->copy, stint->race.path.text, &stint->warning))
        return false;
    stint->copy_room = RECORDING_LARGEST_BYTES;
    return true;
}

/* The copy replaces our own file only if it is a recording of the same race, and reaches as far. */
static void finish_copy(Stint *stint) {
    Error error;
    fflush(stint->copy.stream);
    Recording *copy = recording_open(stint->copy.temporary.text, &error);
    if (copy && recording_setup(copy)->seed == stint->race.setup->seed &&
        recording_last_tick(copy) >= recording_last_tick(stint->race.recording))
        stint->has_copy |= file_draft_commit(&stint->copy, &stint->warning);
    recording_free(copy);
}

/* A copy for which there is no room is dropped, and the rest of it is ignored as it comes. */
static void extend_copy(Stint *stint, Bytes bytes) {
    if (ration_take(stint->ration, bytes.size, &stint->warning) &&
        ration_check_disk(fileno(stint->copy.stream), bytes.size, &stint->warning)) {
        fwrite(bytes.data, 1, bytes.size, stint->copy.stream);
        return;
    }
    error_add_context(&stint->warning, "%s keeps its holes", stint->race.path.text);
    file_draft_discard(&stint->copy);
}

bool stint_take_copy(Stint *stint, const Copy *copy, Error *error) {
    if (!stint->copy_room || copy->bytes.size > stint->copy_room)
        return error_set(error, "more of a recording than was asked for");
    stint->copy_room -= copy->bytes.size;
    if (stint->copy.stream && !copy->failed) {
        if (copy->bytes.size)
            extend_copy(stint, copy->bytes);
        else
            finish_copy(stint);
    }
    if (copy->failed || !copy->bytes.size)
        end_copy(stint);
    return true;
}

void stint_take_snapshot(Stint *stint, Bytes datagram, double now_s) {
    if (stint->prediction)
        prediction_receive(stint->prediction, datagram, now_s);
}

static void close_file(Stint *stint) {
    Error error;
    if (!sink_close(stint->sink, &error))
        stint->warning = error;
    if (stint->sink && !stint->has_copy && recording_last_tick(stint->race.recording) < 0) {
        unlink(stint->race.path.text); /* it has not one frame */
        stint->race.path.text[0] = 0;
    }
    stint->sink = NULL;
    stint->race.over = true;
}

Bytes stint_update(Stint *stint, bool paused, double now_s) {
    if (stint->sink)
        sink_take_trouble(stint->sink, &stint->warning);
    if (!stint->writer && !stint->copy.stream && (!stint->sink || sink_is_idle(stint->sink)))
        close_file(stint);
    if (!stint->prediction)
        return (Bytes){0};
    if (stint->options->autopilot && !stint->autopilot) {
        stint->autopilot = bots_create(stint->race.setup);
        bots_add(stint->autopilot,
                 (DriverOptions){stint->start.car, stint->skill, stint->options->keys});
    }
    prediction_set_paused(stint->prediction, paused || !stint->writer);
    prediction_update(stint->prediction, now_s);
    return stint->writer ? prediction_datagram(stint->prediction) : (Bytes){0};
}

static double play_live(Stint *stint, double now_s) {
    double edge_s = race_time_s(recording_last_tick(stint->race.recording));
    double step_s = fmin(now_s - stint->played_at_s, live_jump_s);
    double error_s = stint->writer ? edge_s - live_lag_s - stint->played_s : 0;
    if (fabs(error_s) > live_jump_s)
        stint->played_s = edge_s - live_lag_s;
    else
        stint->played_s = fmin(stint->played_s + step_s * (1 + error_s / live_ease_s), edge_s);
    stint->played_at_s = now_s;
    return isfinite(stint->played_s) ? stint->played_s : edge_s;
}

bool stint_moment(Stint *stint, double now_s, Moment *moment) {
    if (stint->prediction && prediction_is_running(stint->prediction)) {
        *moment = *prediction_moment(stint->prediction);
        return true;
    }
    return recording_moment(stint->race.recording, play_live(stint, now_s), moment);
}

void stint_close(Stint *stint) {
    if (!stint)
        return;
    stop_writing(stint);
    end_copy(stint);
    close_file(stint);
    prediction_free(stint->prediction);
    bots_free(stint->autopilot);
    stint->prediction = NULL;
    stint->autopilot = NULL;
}
