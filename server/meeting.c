#include "server/meeting.h"

#include <string.h>

#include "server/audience.h"
#include "server/bulletin.h"
#include "server/outcome.h"
#include "server/reception.h"

enum {
    SETTLE_S = 2, /* friends who arrive together all get into the race */
    LOADING_S = 30,
    GHOST_AFTER_S = 2,    /* with no inputs */
    RETIRE_AFTER_S = 180, /* away */
    DISK_WAIT_S = 2,
    DISK_CHECK_TICKS = 60 * TICK_HZ,
    FAREWELL_S = 15,
    CATCH_UP_S = 1, /* after a longer stall the race carries on from where it was */
};

static bool is_under_way(const Meeting *meeting) {
    return meeting->phase == PHASE_LOADING || meeting->phase == PHASE_RACING;
}

static void enter(Server *server, Phase phase) {
    server->meeting.phase = phase;
    server->meeting.phase_s = server->meeting.next_tick_s = server->now_s;
    server->meeting.paused &= phase == PHASE_RACING;
    bulletin_post(server);
}

static void begin_heat(Server *server, const RaceSetup *setup) {
    Meeting *meeting = &server->meeting;
    archive_begin(&meeting->archive, setup->track->name);
    HeatOptions options = {++meeting->serial, server->options->race.skill, meeting->archive.sink,
                           server->endpoint ? &server->tape : NULL};
    for (int i = 0; i < server->members.all.count; i++) {
        Member *member = server->members.all.items[i];
        if (member->spectator)
            continue;
        member->car = race_setup_find(setup, member->name);
        member->loaded = false;
    }
    meeting->heat = heat_create(setup, options, server->now_s);
    meeting->pace = (Pace){0};
    meeting->announced = false;
    enter(server, PHASE_LOADING);
    const char *path = meeting->archive.path.text;
    report_event(&server->report,
                 json_pack("{ssssssso?}", "event", "grid", "track", setup->track->name, "session",
                           session_names[setup->session], "recording",
                           path[0] ? json_string(path) : NULL),
                 "%s: %d cars go to the grid (%s)", setup->track->name, setup->car_count,
                 session_names[setup->session]);
}

static void drop_heat(Server *server) {
    Meeting *meeting = &server->meeting;
    meeting_abandon(server);
    heat_free(meeting->heat);
    recording_free(meeting->resumed);
    meeting->heat = NULL;
    meeting->resumed = NULL;
    tape_leave_race(&server->tape);
    bulletin_post(server);
    for (int i = 0; i < server->members.all.count; i++) {
        Member *member = server->members.all.items[i];
        member->car = -1;
        member->attached = false;
        if (member->watching && !member->spectator)
            audience_seat(server, member);
    }
}

static bool stage(Server *server, Session session, Error *error) {
    Meeting *meeting = &server->meeting;
    if (server->members.drivers + server->options->race.bots == 0)
        return error_set(error, "there is nobody to race: wait for a driver, or add bots");
    drop_heat(server);
    RaceSetup setup;
    grid_draw_up(&setup, &server->options->race, session, &meeting->venue, &server->members,
                 &meeting->order);
    if (!race_setup_check(&setup, error))
        return false;
    begin_heat(server, &setup);
    return true;
}

static void stage_or_open_lobby(Server *server, Session session) {
    Error error;
    if (stage(server, session, &error))
        return;
    report_trouble(&server->report, "%s", error.text);
    meeting_open_lobby(server, false);
}

static Session first_session(const RaceOptions *race) {
    if (race->mode == MODE_TRIAL)
        return SESSION_TIME_TRIAL;
    return race->qualifying_s ? SESSION_QUALIFYING : SESSION_RACE;
}

bool meeting_start(Server *server, Error *error) {
    const Meeting *meeting = &server->meeting;
    if (is_under_way(meeting))
        return error_set(error, "a race is under way; use restart, end or lobby");
    if (meeting->heat && meeting->heat->setup.session == SESSION_QUALIFYING)
        return stage(server, SESSION_RACE, error);
    if (meeting->heat)
        meeting_open_lobby(server, true);
    return stage(server, first_session(&server->options->race), error);
}

bool meeting_reload(Server *server, Error *error) {
    const RaceOptions *race = &server->options->race;
    Meeting *meeting = &server->meeting;
    meeting->rotation %= race->tracks.count;
    server->bulletin.stale = true;
    meeting->venue_is_stale = false;
    return venue_load(&meeting->venue, race->tracks.items[meeting->rotation], race->car, error);
}

/* A file that has gone bad since it was checked leaves the last track in place. */
static void refresh_venue(Server *server) {
    Error error;
    if (server->meeting.venue_is_stale && !meeting_reload(server, &error))
        report_trouble(&server->report, "%s", error.text);
}

bool meeting_restart(Server *server, Error *error) {
    Meeting *meeting = &server->meeting;
    if (!meeting->heat)
        return meeting_start(server, error);
    Session session = meeting->heat->setup.session;
    if (meeting->resumed) {
        RaceSetup setup = meeting->heat->setup;
        Recording *owner = meeting->resumed;
        meeting->resumed = NULL;
        drop_heat(server);
        meeting->resumed = owner;
        begin_heat(server, &setup);
        return true;
    }
    drop_heat(server);
    refresh_venue(server);
    stage_or_open_lobby(server, session);
    return true;
}

void meeting_open_lobby(Server *server, bool next_track) {
    Meeting *meeting = &server->meeting;
    drop_heat(server);
    for (int i = server->members.all.count - 1; i >= 0; i--) {
        Member *member = server->members.all.items[i];
        member->choice.ready = false;
        if (!member->remote)
            reception_remove(server, member, REASON_LOST);
    }
    if (next_track && server->options->race.tracks.count > 1) {
        meeting->rotation++;
        meeting->venue_is_stale = true;
    }
    refresh_venue(server);
    meeting->order.count = 0;
    enter(server, PHASE_LOBBY);
}

void meeting_finish(Server *server) {
    if (!is_under_way(&server->meeting))
        return;
    heat_close(server->meeting.heat, true);
    enter(server, PHASE_RESULTS);
}

void meeting_abandon(Server *server) {
    Meeting *meeting = &server->meeting;
    if (!meeting->heat || meeting->announced)
        return;
    heat_close(meeting->heat, false);
    outcome_announce(server, meeting->phase == PHASE_RESULTS);
    meeting->phase = PHASE_RESULTS;
    meeting->paused = false;
}

void meeting_set_paused(Server *server, bool paused) {
    Meeting *meeting = &server->meeting;
    if (!is_under_way(meeting) || meeting->paused == paused)
        return;
    meeting->paused = paused;
    meeting->phase_s = meeting->next_tick_s = server->now_s;
    heat_flush(meeting->heat);
    bulletin_post(server);
}

static void update_presence(Server *server) {
    for (int i = server->members.all.count - 1; i >= 0; i--) {
        Member *member = server->members.all.items[i];
        if (member->car < 0)
            continue;
        double silent_s = server->now_s - fmax(member->heard_s, server->meeting.phase_s);
        server->meeting.heat->presence[member->car] =
            !member->remote || silent_s > GHOST_AFTER_S ? PRESENCE_AWAY : PRESENCE_DRIVING;
        if (silent_s > RETIRE_AFTER_S)
            reception_remove(server, member, REASON_LOST);
    }
}

bool meeting_waits_for_disk(const Server *server) {
    const Meeting *meeting = &server->meeting;
    return server->options->run.fast && meeting->heat &&
           (meeting->phase == PHASE_RESULTS || meeting->heat->race->tick % DISK_CHECK_TICKS == 0) &&
           !archive_is_idle(&meeting->archive);
}

bool meeting_tick(Server *server) {
    Meeting *meeting = &server->meeting;
    bool fast = server->options->run.fast;
    if (meeting->phase != PHASE_RACING || meeting->paused ||
        (fast ? meeting_waits_for_disk(server) : server->now_s < meeting->next_tick_s))
        return false;
    if (!fast)
        meeting->next_tick_s =
            fmax(meeting->next_tick_s, server->now_s - CATCH_UP_S) + 1.0 / TICK_HZ;
    update_presence(server);
    heat_step(meeting->heat);
    outcome_report_step(server);
    return true;
}

static bool is_time_to_start(const Server *server) {
    const Members *members = &server->members;
    int wanted = server->options->host.players;
    if (wanted >= 0)
        return members->drivers >= wanted && members->drivers + server->options->race.bots > 0;
    for (int i = 0; i < members->all.count; i++) {
        const Member *member = members->all.items[i];
        if (!member->spectator && !member_is_ready(member))
            return false;
    }
    return members->drivers > 0 && server->now_s >= server->changed_s + SETTLE_S;
}

static bool has_everyone_loaded(const Server *server) {
    bool patient = server->now_s < server->meeting.phase_s + LOADING_S || server->options->run.solo;
    for (int i = 0; patient && i < server->members.all.count; i++) {
        const Member *member = server->members.all.items[i];
        if (member->car >= 0 && !member->loaded && (member->remote || server->options->run.solo))
            return false;
    }
    return true;
}

static void advance_from_results(Server *server) {
    Meeting *meeting = &server->meeting;
    const ServerOptions *options = server->options;
    double waited_s = server->now_s - meeting->phase_s;
    if (!meeting->announced) {
        if (!archive_is_idle(&meeting->archive) && (waited_s < DISK_WAIT_S || options->run.fast))
            return;
        outcome_announce(server, true);
    }
    bool qualified = meeting->heat->setup.session == SESSION_QUALIFYING;
    if (options->host.races && meeting->races_run >= options->host.races)
        server_close(server, FAREWELL_S + options->host.delay_s);
    else if (waited_s >= options->host.intermission_s && qualified)
        stage_or_open_lobby(server, SESSION_RACE);
    else if (waited_s >= options->host.intermission_s && !options->run.solo)
        meeting_open_lobby(server, true);
}

void meeting_advance(Server *server) {
    Meeting *meeting = &server->meeting;
    archive_tend(&meeting->archive);
    if (server->closing)
        return;
    if (meeting->phase == PHASE_LOBBY && is_time_to_start(server))
        stage_or_open_lobby(server, first_session(&server->options->race));
    else if (meeting->phase == PHASE_LOADING && has_everyone_loaded(server))
        enter(server, PHASE_RACING);
    else if (meeting->phase == PHASE_RACING && race_is_over(meeting->heat->race))
        meeting_finish(server);
    else if (meeting->phase == PHASE_RESULTS)
        advance_from_results(server);
}

static bool can_resume(Recording *recording, Error *error) {
    const RaceSetup *setup = recording_setup(recording);
    int people = 0;
    for (int car = 0; car < setup->car_count; car++)
        people += !setup->entrants[car].is_bot;
    if (recording_is_complete(recording))
        return error_set(error, "that race is already over");
    if (recording_provenance(recording)->simulation_version != SIMULATION_VERSION)
        return error_set(error, "it was run by another version of the simulation");
    return people == 1 || error_set(error, "it is not a solo race");
}

static bool resume(Server *server, const char *path, Error *error) {
    Meeting *meeting = &server->meeting;
    if (!(meeting->resumed = recording_open(path, error)))
        return false;
    if (!can_resume(meeting->resumed, error))
        return error_prefix(error, "cannot resume %s", path);
    const RaceSetup *setup = recording_setup(meeting->resumed);
    for (int car = 0; car < setup->car_count; car++) {
        if (setup->entrants[car].is_bot)
            continue;
        Member *member = members_add(&server->members, setup->entrants[car].name, false);
        member->choice.colour = (int32_t)setup->entrants[car].colour;
        member->unclaimed = true;
    }
    begin_heat(server, setup);
    return heat_catch_up(meeting->heat, meeting->resumed, error) ||
           error_prefix(error, "cannot resume %s", path);
}

bool meeting_open(Server *server, Error *error) {
    Meeting *meeting = &server->meeting;
    const ServerOptions *options = server->options;
    meeting->archive.report = &server->report;
    if (options->host.record)
        meeting->archive.folder = options->host.record_dir[0]
                                      ? path_format("%s", options->host.record_dir)
                                      : path_data("recordings");
    /* Backwards, so that the first is the one left loaded. */
    for (int i = options->race.tracks.count - 1; i >= 0; i--) {
        meeting->rotation = i;
        if (!meeting_reload(server, error))
            return false;
    }
    if (!archive_check(&meeting->archive, error))
        return false;
    enter(server, PHASE_LOBBY);
    return !options->run.resume[0] || resume(server, options->run.resume, error);
}

bool meeting_close(Server *server) {
    Meeting *meeting = &server->meeting;
    heat_free(meeting->heat);
    recording_free(meeting->resumed);
    venue_free(&meeting->venue);
    return archive_close(&meeting->archive);
}
