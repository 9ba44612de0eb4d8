#include "server/tape.h"

enum {
    LAG_S = 10, /* a cursor this far behind is skipped forward */
    KEEP_S = LAG_S + 2,
    /* Hours of events. In a longer race, newcomers miss the later ones. */
    ESSENTIAL_BYTES = 16 << 20,
    ENTRY_OVERHEAD_BYTES = 80,
};

static void add_entry(Tape *tape, TapeKind kind, Parcel *parcel, double now_s) {
    *ARRAY_PUSH(tape->entries) = (TapeEntry){
        tape->added, tape->in_race ? tape->race_start : -1, now_s, parcel, kind, tape->serial};
    tape->added++;
}

void tape_start_race(Tape *tape, int serial, double now_s) {
    tape->in_race = true;
    tape->race_start = tape->added;
    tape->serial = serial;
    tape->essential_bytes = 0;
    add_entry(tape, TAPE_START, NULL, now_s);
}

void tape_leave_race(Tape *tape) {
    tape->in_race = false;
}

void tape_add(Tape *tape, TapeKind kind, MessageType type, const void *body, double now_s) {
    Parcel *parcel = parcel_create(type, body);
    if (kind == TAPE_ESSENTIAL) {
        tape->essential_bytes += parcel_size(parcel) + ENTRY_OVERHEAD_BYTES;
        if (tape->essential_bytes > ESSENTIAL_BYTES)
            kind = TAPE_PASSING;
    }
    add_entry(tape, kind, parcel, now_s);
}

Cursor tape_join(const Tape *tape, double time_s, bool frames) {
    const TapeEntry *entries = tape->entries.items;
    int reached = tape->entries.count;
    while (reached > 0 && entries[reached - 1].time_s > time_s)
        reached--;
    int64_t now = reached < tape->entries.count ? entries[reached].number : tape->added;
    bool in_race = reached > 0 && entries[reached - 1].race_start >= 0;
    int64_t race = in_race ? entries[reached - 1].race_start : now, key = now, lobby = now;
    for (int i = reached - 1; i >= 0; i--) {
        if (entries[i].kind == TAPE_KEY && key == now && entries[i].number > race)
            key = entries[i].number;
        if (entries[i].kind == TAPE_LOBBY && lobby == now)
            lobby = entries[i].number;
        if (lobby < now && (key < now || entries[i].number <= race))
            break;
    }
    return (Cursor){.next = lobby < race ? lobby : race,
                    .from = {[TAPE_START] = race,
                             [TAPE_ESSENTIAL] = race,
                             [TAPE_KEY] = frames ? key : INT64_MAX,
                             [TAPE_FRAMES] = frames ? key : INT64_MAX,
                             [TAPE_END] = race,
                             [TAPE_LOBBY] = lobby,
                             [TAPE_PASSING] = now}};
}

static bool is_wanted(const Cursor *cursor, const TapeEntry *entry) {
    return entry->number >= cursor->from[entry->kind];
}

/* The index of the first entry with at least that number. */
static int find_entry(const Tape *tape, int64_t number) {
    int low = 0, high = tape->entries.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tape->entries.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const TapeEntry *tape_read(const Tape *tape, Cursor *cursor, double time_s) {
    if (tape_is_read(tape, cursor))
        return NULL;
    for (int i = find_entry(tape, cursor->next); i < tape->entries.count; i++) {
        const TapeEntry *entry = &tape->entries.items[i];
        if (entry->time_s > time_s)
            return NULL;
        cursor->next = entry->number + 1;
        if (entry->kind == TAPE_KEY && is_wanted(cursor, entry) && entry->time_s < time_s - LAG_S) {
            Cursor live = tape_join(tape, time_s, true);
            cursor->from[TAPE_KEY] = cursor->from[TAPE_FRAMES] = live.from[TAPE_KEY];
        }
        if (is_wanted(cursor, entry))
            return entry;
    }
    cursor->next = tape->added;
    return NULL;
}

void tape_trim(Tape *tape, double time_s) {
    Cursor oldest = tape_join(tape, time_s - KEEP_S, true);
    int kept = 0;
    for (int i = 0; i < tape->entries.count; i++) {
        const TapeEntry *entry = &tape->entries.items[i];
        if (is_wanted(&oldest, entry))
            tape->entries.items[kept++] = *entry;
        else
            parcel_release(entry->parcel);
    }
    tape->entries.count = kept;
}

void tape_free(Tape *tape) {
    for (int i = 0; i < tape->entries.count; i++)
        parcel_release(tape->entries.items[i].parcel);
    free(tape->entries.items);
}
