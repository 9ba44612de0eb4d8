/* What people type, and the small files that they may edit. The first byte says which. */
#include <utf8proc.h>

#include "client/analyst/commands.h"
#include "common/base/text.h"
#include "common/scene/command_line.h"
#include "server/console.h"
#include "tests/support/fuzz.h"
#include "tests/support/party.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

enum { MAX_LINES = 12, PARTY_INPUTS = 2000 };

static bool is_printable(const char *text) {
    utf8proc_int32_t code;
    while (*text) {
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (size <= 0 || code < ' ' || (code >= 0x7f && code <= 0x9f))
            return false;
        text += size;
    }
    return true;
}

/* One argument to a line. The answers to wrong usage and to --help go nowhere. */
static void take_command_line(char *text) {
    Arena arena = {0};
    RaceOptions race;
    Crate crate;
    const OptionGroup groups[] = {{"Race", &race_options_type, &race},
                                  {"Crate", &crate_type, &crate}};
    for (int i = 0; i < COUNT_OF(groups); i++)
        properties_init(groups[i].type, groups[i].values, &arena);
    char *arguments[MAX_LINES + 1] = {"fuzz"};
    int count = 1;
    while (text && count < MAX_LINES)
        arguments[count++] = strsep(&text, "\n");
    FILE *output = stdout, *errors = stderr;
    stdout = stderr = fopen("/dev/null", "w");
    TextList operands;
    command_line_parse(&(CommandLine){"fuzz", "Usage", "Example", groups, COUNT_OF(groups)}, count,
                       arguments, &operands, &arena);
    fclose(stdout);
    stdout = output;
    stderr = errors;
    command_line_options(&race_options_type, &race, &arena);
    arena_free(&arena);
}

/* Whatever --set accepts must leave a scene that can be saved, unless it names a file oddly. */
static void take_assignments(char *text) {
    static const char start[] = "Paint { Name p } Crate { Name a Paint p } Crate : a { Name a.2 }"
                                "Group { Name g Member a } Group : g { Name h }";
    Scene *scene = sample_scene_create();
    Error error;
    assert_ok(scene_load_packed(scene, (Bytes){(const uint8_t *)start, strlen(start)}, "", &error),
              error);
    bool plain = true;
    for (int i = 0; text && i < MAX_LINES; i++) {
        const char *line = strsep(&text, "\n");
        if (scene_assign(scene, line, &error))
            plain &= is_printable(line);
    }
    Scene *copy = scene_copy(scene, test_path("").text, &error);
    assert_ok(copy || !plain, error);
    scene_free(copy);
    scene_free(scene);
}

static Party *party;

static void free_party(void) {
    party_free(party);
}

/* Commands that name a file or end the server are left out. */
static void take_console_commands(char *text) {
    static int inputs;
    if (inputs++ % PARTY_INPUTS == 0) {
        if (party)
            party_free(party);
        else
            atexit(free_party);
        party = party_start(ARGUMENTS("--no-record"));
        party_join(party, (LinkOptions){.name = "Ana", .no_history = true});
    }
    for (int i = 0; text && i < MAX_LINES; i++) {
        char *line = strsep(&text, "\n");
        Path clean;
        text_clean(clean.text, sizeof clean.text, line, sizeof clean.text);
        bool loads = strcasestr(clean.text, "track") || strcasestr(clean.text, "car");
        if (!strcasestr(clean.text, "quit") && !(loads && strpbrk(line, "/.")))
            console_execute(party->server, line);
    }
    party_step(party);
    console_execute(party->server, "lobby");
}

static void take_championship(char *text) {
    Championship championship = {0};
    Error error;
    Path file = fuzz_file("points.jsonl", (Bytes){(const uint8_t *)text, strlen(text)});
    assert_ok(championship_open(&championship, file.text, &error), error);
    championship_free(&championship);
}

/* A name or a chat line, on its way to a terminal, a file's name and a spreadsheet. */
static void take_name(char *text) {
    char name[NAME_BYTES];
    members_unique_name(&(Members){0}, NULL, text, name);
    require(is_printable(name));
    require(name[0] && text_width(name) <= 2 * LIMIT_NAME_CHARS);
    Buffer out = {0};
    text_write_file_name(&out, "", text);
    require(is_printable(buffer_text(&out)));
    require(!strpbrk(buffer_text(&out), "/\\.") && out.size < NAME_BYTES);
    out.size = 0;
    text_write_csv(&out, name);
    require(!strchr("=+-@", buffer_text(&out)[out.data[0] == '"']));
    buffer_free(&out);
}

static void take_lap_name(char *text) {
    Arena arena = {0};
    Error error;
    lap_name_parse(text, &(LapName){0}, &arena, &error);
    arena_free(&arena);
}

/* The host is a number, so that no name server is asked. */
static void take_port(char *text) {
    Address address;
    Error error;
    if (address_parse(path_format("127.0.0.1:%s", text).text, &address, &error))
        require(address.port > 0 && address_is_loopback(address));
}

static const struct {
    void (*take)(char *text);
    const char *sample;
} kinds[] = {
    {take_command_line, "--laps=2\n--track\na.csv\n--no-hollow\n--weather=wet\n--point=1 2\nx\n-h"},
    {take_assignments,
     "a.2.Point=1 2; 3 4\np.Top=Scaling=2; Image=é\ng.Member=a; a.2\nlens.FovY=9"},
    {take_console_commands, "laps 4\ntime-limit 1.5\nsay hi\nkick Bob\nstatus\npoints\nunban x"},
    {take_championship, "{\"points\":{\"Ana\":25,\"Zoé\":1e3}}\n{\"new_championship\":true}\n"},
    {take_name, " =Zoë/\"山田\"\x1b\xe2\x80\xae"},
    {take_lap_name, "race.chr:Ana: B:12"},
    {take_port, "27600 "},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || data[0] >= COUNT_OF(kinds))
        return 0;
    Buffer text = {0};
    buffer_append(&text, data + 1, size - 1);
    kinds[data[0]].take(buffer_text(&text));
    buffer_free(&text);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    if (index >= COUNT_OF(kinds))
        return false;
    buffer_put_uint(sample, (uint64_t)index, 1);
    buffer_printf(sample, "%s", kinds[index].sample);
    return true;
}
