#include "server/grid.h"

#include <string.h>

static const char *const bot_names[LIMIT_CARS] = {
    "Kestrel",  "Merlin", "Osprey",  "Swift",   "Harrier",  "Raven",   "Heron",   "Magpie",
    "Falcon",   "Petrel", "Condor",  "Wren",    "Gannet",   "Shrike",  "Plover",  "Avocet",
    "Buzzard",  "Curlew", "Dipper",  "Egret",   "Finch",    "Goshawk", "Hoopoe",  "Ibis",
    "Jackdaw",  "Kite",   "Lapwing", "Mallard", "Nightjar", "Oriole",  "Puffin",  "Quail",
    "Redwing",  "Siskin", "Tern",    "Vireo",   "Wagtail",  "Bittern", "Chough",  "Dunlin",
    "Eider",    "Fulmar", "Grebe",   "Hobby",   "Jay",      "Kiwi",    "Linnet",  "Martin",
    "Nuthatch", "Ouzel",  "Pipit",   "Rook",    "Starling", "Teal",    "Warbler", "Albatross",
    "Bunting",  "Crane",  "Dove",    "Eagle",   "Flamingo", "Godwit",  "Lark",    "Skua",
};

/* Classic racing colours come first. After them, neighbours in the sequence are far apart in hue,
 * and later rounds are darker or paler. */
static int32_t palette_colour(int index) {
    static const int32_t classics[] = {0xd81e26, 0x1652c4, 0xf7c600, 0xeceff2, 0x0f8a4a, 0xf26a12,
                                       0x22252b, 0x58b8e8, 0x9aa3ad, 0x6a2fb0, 0x8fcf1f, 0x7d1228,
                                       0x0e9c9c, 0xe85a9b, 0x14265e, 0xb8873a};
    if (index < COUNT_OF(classics))
        return classics[index];
    static const Vec2 shades[] = {{0.90f, 0.90f}, {0.95f, 0.55f}, {0.45f, 0.98f}};
    Vec2 shade = shades[index / 8 % COUNT_OF(shades)];
    float hue = 6 * fmodf((float)index * 0.381966f, 1);
    int32_t colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        float turn = fmodf(hue + (float)(5 - 2 * channel), 6);
        float level = shade.y * (1 - shade.x * clampf(minf(turn, 4 - turn), 0, 1));
        colour = colour << 8 | round_to_int(255 * level);
    }
    return colour;
}

static int colour_difference(int32_t a, int32_t b) {
    int difference = 0;
    for (int shift = 0; shift < 24; shift += 8)
        difference += abs((a >> shift & 0xff) - (b >> shift & 0xff));
    return difference;
}

/* While there are colours to spare, one that is merely like a driver's counts as worn. */
static bool is_worn(const Members *members, int index) {
    int least_difference = index < 16 ? 48 : 1;
    for (int i = 0; i < members->all.count; i++)
        if (colour_difference(members->all.items[i]->choice.colour, palette_colour(index)) <
            least_difference)
            return true;
    return false;
}

/* The first index from this one on whose colour no driver has. */
static int next_free_colour(const Members *members, int index) {
    while (index < 2 * LIMIT_CARS && is_worn(members, index))
        index++;
    return index;
}

int32_t grid_free_colour(const Members *members) {
    return palette_colour(next_free_colour(members, 0));
}

/* Only the models that are raced go into the set-up, and so to clients and into the recording. */
static Entrant *add_entrant(RaceSetup *setup, CarModel *model) {
    Entrant *entrant = &setup->entrants[setup->car_count++];
    while (entrant->model < setup->model_count && setup->models[entrant->model] != model)
        entrant->model++;
    if (entrant->model == setup->model_count)
        setup->models[setup->model_count++] = model;
    return entrant;
}

static void add_bots(RaceSetup *setup, int count, const Venue *venue, const Members *members) {
    for (int i = 0, colour = -1; i < count; i++) {
        Entrant *entrant = add_entrant(setup, venue->cars[0]);
        members_unique_name(members, NULL, bot_names[i], entrant->name);
        colour = next_free_colour(members, colour + 1);
        entrant->colour = (uint32_t)palette_colour(colour);
        entrant->number = members->drivers + i + 1;
        entrant->is_bot = true;
    }
}

static void add_people(RaceSetup *setup, const Venue *venue, const Members *members) {
    for (int i = 0, number = 1; i < members->all.count; i++) {
        const Member *member = members->all.items[i];
        if (member->spectator)
            continue;
        Entrant *entrant =
            add_entrant(setup, venue->cars[maxi(venue_find_car(venue, member->choice.car), 0)]);
        memcpy(entrant->name, member->name, sizeof entrant->name);
        entrant->colour = (uint32_t)member->choice.colour;
        entrant->number = number++;
    }
}

/* Those who did not qualify keep their order, at the back. */
static void apply_order(RaceSetup *setup, const GridOrder *order) {
    for (int i = order->count - 1; i >= 0; i--) {
        int car = race_setup_find(setup, order->entrants[i].name);
        if (car <= 0)
            continue;
        Entrant moved = setup->entrants[car];
        memmove(&setup->entrants[1], &setup->entrants[0], (size_t)car * sizeof(Entrant));
        setup->entrants[0] = moved;
    }
}

void grid_draw_up(RaceSetup *setup, const RaceOptions *options, Session session, const Venue *venue,
                  const Members *members, const GridOrder *order) {
    double limit_s = session == SESSION_QUALIFYING ? options->qualifying_s : options->time_limit_s;
    *setup = (RaceSetup){.track = venue->track,
                         .session = session,
                         .laps = session == SESSION_RACE ? options->laps : 0,
                         .time_limit_ms = limit_s > 0 ? (int32_t)fmax(round(limit_s * 1000), 1) : 0,
                         .seed = (uint64_t)options->seed,
                         .weather = options->weather,
                         .time_of_day = options->time};
    if (options->seed == 0)
        secret_draw(&setup->seed, sizeof setup->seed);
    add_bots(setup, mini(options->bots, LIMIT_CARS - members->drivers), venue, members);
    add_people(setup, venue, members);
    apply_order(setup, order);
}
