#include "common/net/message.h"

static const char *const reason_texts[REASON_COUNT] = {
    [REASON_LOST] = "the connection to the server was lost",
    [REASON_LEAVING] = "the server hung up",
    [REASON_CLOSED] = "the server has closed",
    [REASON_FULL] = "the server is full: its grid has no place left (a race has at most 64 cars)",
    [REASON_NO_SEATS] = "the server is full: it has no place left for spectators (at most 1000)",
    [REASON_NEEDS_PASSWORD] = "the server needs a password",
    [REASON_WRONG_PASSWORD] = "wrong password",
    [REASON_TOO_MANY_GUESSES] = "too many wrong passwords from this address; wait ten seconds",
    [REASON_BANNED] = "you are banned from this server",
    [REASON_KICKED] = "you were kicked by the host",
    [REASON_REPLACED] = "this driver has joined again from somewhere else",
    [REASON_MISBEHAVED] = "the server dropped this client for sending too much, or nonsense",
};

void reason_describe(uint32_t word, Error *text) {
    uint32_t reason = word & 0xff, version = word >> 8;
    if (reason == REASON_VERSION)
        error_format(text,
                     "the server has a different version: protocol %u and simulation %u, where "
                     "this program has %d and %d",
                     version >> 12, version & 0xfff, PROTOCOL_VERSION, SIMULATION_VERSION);
    else
        error_format(text, "%s", reason_texts[reason < REASON_COUNT ? reason : REASON_LEAVING]);
}

static const Field choice_fields[] = {
    {FIELD_NAME(Choice, car), .optional = true},
    {FIELD(Choice, colour, FIELD_INT), .min = NO_COLOUR, .max = 0xffffff},
    {FIELD(Choice, ready, FIELD_BOOL), .optional = true},
};
static const Schema choice_schema = SCHEMA(Choice, choice_fields);

static const Field hello_fields[] = {
    {FIELD_NAME(Hello, name)},
    {FIELD(Hello, spectator, FIELD_BOOL), .optional = true},
    {FIELD(Hello, always_ready, FIELD_BOOL), .optional = true},
    {FIELD(Hello, choice, FIELD_STRUCT), .schema = &choice_schema},
    {FIELD(Hello, has_proof, FIELD_BOOL), .optional = true},
    {FIELD(Hello, proof, FIELD_BINARY), .optional = true},
    {FIELD(Hello, token, FIELD_BINARY), .optional = true},
};
static const Schema hello_schema = SCHEMA(Hello, hello_fields);

static const Field chat_fields[] = {
    {FIELD_NAME(ChatLine, from), .optional = true},
    {FIELD(ChatLine, text, FIELD_TEXT), .max = LIMIT_CHAT_CHARS},
};
static const Schema chat_schema = SCHEMA(ChatLine, chat_fields);

static const Field receipt_fields[] = {
    {FIELD(RaceReceipt, serial, FIELD_INT), .min = 1, .max = INT32_MAX},
    {FIELD(RaceReceipt, wants_copy, FIELD_BOOL), .optional = true},
};
static const Schema receipt_schema = SCHEMA(RaceReceipt, receipt_fields);

static const Field challenge_fields[] = {
    {FIELD(Challenge, has_password, FIELD_BOOL), .optional = true},
    {FIELD(Challenge, salt, FIELD_BINARY)},
    {FIELD(Challenge, nonce, FIELD_BINARY)},
};
static const Schema challenge_schema = SCHEMA(Challenge, challenge_fields);

static const Field welcome_fields[] = {
    {FIELD_NAME(Welcome, name)},
    {FIELD(Welcome, token, FIELD_BINARY)},
    {FIELD(Welcome, server_id, FIELD_UINT)},
};
static const Schema welcome_schema = SCHEMA(Welcome, welcome_fields);

static const Field start_fields[] = {
    {FIELD(RaceStart, serial, FIELD_INT), .min = 1, .max = INT32_MAX},
    {FIELD(RaceStart, car, FIELD_INT), .min = -1, .max = LIMIT_CARS - 1},
};
static const Schema start_schema = SCHEMA(RaceStart, start_fields);

static const Field portion_fields[] = {
    {FIELD(Portion, offset, FIELD_UINT)},
    {FIELD(Portion, bytes, FIELD_BYTES)},
};
static const Schema portion_schema = SCHEMA(Portion, portion_fields);

static const Field end_fields[] = {
    {FIELD(RaceEnd, last_tick, FIELD_INT), .max = 2 * LIMIT_RECORDING_S * TICK_HZ},
    {FIELD(RaceEnd, has_copy, FIELD_BOOL), .optional = true},
};
static const Schema end_schema = SCHEMA(RaceEnd, end_fields);

static const Field copy_fields[] = {
    {FIELD(Copy, bytes, FIELD_BYTES), .optional = true},
    {FIELD(Copy, failed, FIELD_BOOL), .optional = true},
};
static const Schema copy_schema = SCHEMA(Copy, copy_fields);

static const struct {
    const Schema *schema;
    Sender sender;
} types[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_HELLO] = {&hello_schema, FROM_CLIENT},
    [MESSAGE_CHOICE] = {&choice_schema, FROM_CLIENT},
    [MESSAGE_SAY] = {&chat_schema, FROM_CLIENT},
    [MESSAGE_LOADED] = {&receipt_schema, FROM_CLIENT},
    [MESSAGE_RECEIPT] = {&receipt_schema, FROM_CLIENT},
    [MESSAGE_CHALLENGE] = {&challenge_schema, FROM_SERVER},
    [MESSAGE_WELCOME] = {&welcome_schema, FROM_SERVER},
    [MESSAGE_LOBBY] = {&lobby_schema, FROM_SERVER},
    [MESSAGE_CHAT] = {&chat_schema, FROM_SERVER},
    [MESSAGE_RACE_START] = {&start_schema, FROM_SERVER},
    [MESSAGE_PORTION] = {&portion_schema, FROM_SERVER},
    [MESSAGE_RACE_END] = {&end_schema, FROM_SERVER},
    [MESSAGE_COPY] = {&copy_schema, FROM_SERVER},
};

void message_write(MessageType type, const void *body, Buffer *out) {
    buffer_put_uint(out, type, 1);
    schema_pack(types[type].schema, body, out);
}

bool message_read(Bytes packet, Sender sender, Message *message, Error *error) {
    Reader reader = {packet};
    uint64_t type = reader_uint(&reader, 1);
    if (reader.failed || type >= MESSAGE_TYPE_COUNT || types[type].sender != sender)
        return error_set(error, "a message of an unexpected type");
    message->type = (MessageType)type;
    /* Every member of the union starts where this one does. */
    return schema_unpack(types[type].schema, &reader.rest, &message->hello, error);
}
