#include "server/bans.h"

#include <arpa/inet.h>
#include <string.h>

#include "common/base/text.h"
#include "server/ledger.h"

static Ban *find(const Bans *bans, uint32_t host) {
    for (int i = 0; i < bans->all.count; i++)
        if (bans->all.items[i].host == host)
            return &bans->all.items[i];
    return NULL;
}

bool bans_include(const Bans *bans, uint32_t host) {
    return find(bans, host) != NULL;
}

void bans_add(Bans *bans, uint32_t host, const char *name) {
    Ban *ban = find(bans, host);
    if (!ban)
        ban = ARRAY_PUSH(bans->all);
    ban->host = host;
    text_clean(ban->name, sizeof ban->name, name, LIMIT_NAME_CHARS);
}

static void forget(Bans *bans, Ban *ban) {
    *ban = bans->all.items[--bans->all.count];
}

/* A line is {"address", "banned", "name"}, and an address's last line decides. */
static void apply_line(const json_t *line, void *context) {
    Bans *bans = context;
    const char *address = json_string_value(json_object_get(line, "address"));
    const char *name = json_string_value(json_object_get(line, "name"));
    uint32_t host;
    if (!address || inet_pton(AF_INET, address, &host) != 1)
        return;
    if (json_is_true(json_object_get(line, "banned")))
        bans_add(bans, host, name ? name : "");
    else if (bans_include(bans, host))
        forget(bans, find(bans, host));
}

static bool save(const Bans *bans, const Ban *ban, bool banned, Error *error) {
    json_t *line = json_pack("{sssbss}", "address", address_text((Address){ban->host}).text,
                             "banned", banned, "name", ban->name);
    bool saved = ledger_append(bans->file.text, line, error);
    json_decref(line);
    return saved || error_prefix(error, "this holds only until the server stops");
}

bool bans_open(Bans *bans, const char *path, Error *error) {
    bans->file = path_format("%s", path);
    return ledger_read(path, apply_line, bans, error);
}

void bans_free(Bans *bans) {
    free(bans->all.items);
}

bool bans_impose(Bans *bans, uint32_t host, const char *name, Error *error) {
    bans_add(bans, host, name);
    return save(bans, find(bans, host), true, error);
}

bool bans_lift(Bans *bans, const char *who, Error *error) {
    int count = bans->all.count;
    bool saved = true;
    for (int i = count - 1; i >= 0; i--) {
        Ban *ban = &bans->all.items[i];
        if (strcasecmp(ban->name, who) != 0 &&
            strcmp(address_text((Address){ban->host}).text, who) != 0)
            continue;
        saved &= save(bans, ban, false, error);
        forget(bans, ban);
    }
    return bans->all.count < count ? saved : error_set(error, "\"%s\" is not banned", who);
}
