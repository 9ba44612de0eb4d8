/* The control messages, which travel reliably and in order: a byte for the type, then a MessagePack
 * map. docs/protocol.md says when each is sent. */
#pragma once

#include "common/net/lobby.h"
#include "common/net/password.h"
#include "common/sim/world.h"

enum {
    PROTOCOL_VERSION = 1,
    /* What a client offers when it connects. Prediction needs the server's simulation. */
    WIRE_VERSION = PROTOCOL_VERSION << 12 | SIMULATION_VERSION,
    PORTION_BYTES = 16000, /* the most of a recording that one message carries */
};

/* Why a connection ended: the low byte of the word that goes with a disconnection. */
typedef enum {
    REASON_LOST, /* nobody said */
    REASON_LEAVING,
    REASON_CLOSED,
    REASON_VERSION, /* the rest of the word is the server's WIRE_VERSION */
    REASON_FULL,
    REASON_NO_SEATS,
    REASON_NEEDS_PASSWORD,
    REASON_WRONG_PASSWORD,
    REASON_TOO_MANY_GUESSES,
    REASON_BANNED,
    REASON_KICKED,
    REASON_REPLACED,
    REASON_MISBEHAVED,
    REASON_COUNT,
} Reason;

/* The word, as a sentence for the player. */
void reason_describe(uint32_t word, Error *text);

typedef struct {
    char car[NAME_BYTES]; /* empty for the server's default */
    int32_t colour;       /* or NO_COLOUR */
    bool ready;
} Choice;

typedef struct {
    char name[NAME_BYTES];
    bool spectator;
    bool always_ready;
    Choice choice;
    bool has_proof;
    uint8_t proof[PROOF_BYTES];
    uint8_t token[SECRET_BYTES]; /* from an earlier welcome, or all zero */
} Hello;

typedef struct {
    int serial;
    bool wants_copy;
} RaceReceipt;

typedef struct {
    bool has_password;
    uint8_t salt[SECRET_BYTES], nonce[SECRET_BYTES];
} Challenge;

typedef struct {
    char name[NAME_BYTES];
    uint8_t token[SECRET_BYTES];
    uint64_t server_id;
} Welcome;

typedef struct {
    int serial;
    int car; /* the receiver's, or -1 */
} RaceStart;

typedef struct {
    uint64_t offset; /* among all that the server's writer has made for this race */
    Bytes bytes;
} Portion;

typedef struct {
    int32_t last_tick;
    bool has_copy; /* the server can send its file */
} RaceEnd;

typedef struct {
    Bytes bytes; /* none at the end */
    bool failed;
} Copy;

typedef enum {
    /* From a client. */
    MESSAGE_HELLO,
    MESSAGE_CHOICE,
    MESSAGE_SAY,
    MESSAGE_LOADED,
    MESSAGE_RECEIPT,
    /* From a server. */
    MESSAGE_CHALLENGE,
    MESSAGE_WELCOME,
    MESSAGE_LOBBY,
    MESSAGE_CHAT,
    MESSAGE_RACE_START,
    MESSAGE_PORTION,
    MESSAGE_RACE_END,
    MESSAGE_COPY,
    MESSAGE_TYPE_COUNT,
} MessageType;

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Choice choice;
        RaceReceipt receipt; /* also for MESSAGE_LOADED */
        Challenge challenge;
        Welcome welcome;
        Lobby lobby;
        ChatLine chat; /* also for MESSAGE_SAY */
        RaceStart start;
        Portion portion;
        RaceEnd end;
        Copy copy;
    };
} Message;

/* Appends a message. `body` is the struct that goes with the type. */
void message_write(MessageType type, const void *body, Buffer *out);

typedef enum { FROM_CLIENT, FROM_SERVER } Sender;

/* Reads untrusted bytes, and refuses a type that `sender` never sends. Bytes in the message point
 * into `packet`. */
bool message_read(Bytes packet, Sender sender, Message *message, Error *error);
