#include "server/members.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

#include "common/base/text.h"

/* Equal for names that look the same. */
static uint64_t name_key(const char *name) {
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)name);
    const char *text = folded ? folded : name;
    uint64_t key = hash_bytes(HASH_START, text, strlen(text));
    free(folded);
    return key;
}

Member *members_add(Members *members, const char *name, bool spectator) {
    Member *member = memory_alloc(1, sizeof *member);
    *member =
        (Member){.name_key = name_key(name), .spectator = spectator, .car = -1, .copy_file = -1};
    snprintf(member->name, sizeof member->name, "%s", name);
    secret_draw(member->token, sizeof member->token);
    *ARRAY_PUSH(members->all) = member;
    *(spectator ? &members->spectators : &members->drivers) += 1;
    return member;
}

void member_stop_copy(Member *member) {
    if (member->copy_file >= 0)
        close(member->copy_file);
    member->copy_file = -1;
}

void members_remove(Members *members, Member *member) {
    int kept = 0;
    for (int i = 0; i < members->all.count; i++)
        if (members->all.items[i] != member)
            members->all.items[kept++] = members->all.items[i];
    members->all.count = kept;
    *(member->spectator ? &members->spectators : &members->drivers) -= 1;
    member_stop_copy(member);
    free(member);
}

void members_free(Members *members) {
    while (members->all.count)
        members_remove(members, members->all.items[0]);
    free(members->all.items);
}

Member *members_find(const Members *members, const char *name) {
    uint64_t key = name_key(name);
    for (int i = 0; i < members->all.count; i++)
        if (members->all.items[i]->name_key == key)
            return members->all.items[i];
    return NULL;
}

Member *members_find_token(const Members *members, const uint8_t token[SECRET_BYTES]) {
    static const uint8_t none[SECRET_BYTES];
    if (secret_equal(token, none))
        return NULL;
    for (int i = 0; i < members->all.count; i++)
        if (secret_equal(members->all.items[i]->token, token))
            return members->all.items[i];
    return NULL;
}

static bool is_taken(const Members *members, const RaceSetup *race, const char *name) {
    int car = race ? race_setup_find(race, name) : -1;
    return (car >= 0 && race->entrants[car].is_bot) || members_find(members, name);
}

/* Copies at most `max_chars` characters, with no space at either end. */
static void copy_trimmed(char name[NAME_BYTES], const char *text, size_t max_chars) {
    text_clean(name, NAME_BYTES, text + strspn(text, " "), max_chars);
    for (size_t length = strlen(name); length && name[length - 1] == ' '; length--)
        name[length - 1] = 0;
}

void members_unique_name(const Members *members, const RaceSetup *race, const char *wanted,
                         char name[NAME_BYTES]) {
    enum { SMALL_NUMBERS = 9 };
    copy_trimmed(name, wanted, LIMIT_NAME_CHARS);
    if (name_key(name) == HASH_START) {
        wanted = "Player";
        copy_trimmed(name, wanted, LIMIT_NAME_CHARS);
    }
    /* Counting up through a crowd that shares one name would take too long. */
    for (int number = 2; is_taken(members, race, name);
         number = number == SMALL_NUMBERS ? maxi(number, members->all.count) + 1 : number + 1) {
        char suffix[16];
        int length = snprintf(suffix, sizeof suffix, " %d", number);
        copy_trimmed(name, wanted, (size_t)(LIMIT_NAME_CHARS - length));
        memcpy(name + strlen(name), suffix, (size_t)length + 1);
    }
}
