#include "common/net/screening.h"

#include <enet/enet.h>
#include <string.h>

/* A fragment fills all but the headers of the smallest packet that ENet allows. */
enum { MOST_FRAGMENTS = LARGEST_MESSAGE_BYTES / (ENET_PROTOCOL_MINIMUM_MTU / 2), NEVER_SENT = -1 };

static int nonempty(uint16_t network_length) {
    return network_length ? ntohs(network_length) : NEVER_SENT;
}

/* The bytes that follow a command, or NEVER_SENT. */
static int payload_size(const ENetProtocol *command, Sender sender) {
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return nonempty(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return nonempty(command->sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        if (sender == FROM_CLIENT || ntohl(command->sendFragment.fragmentCount) > MOST_FRAGMENTS)
            return NEVER_SENT;
        return nonempty(command->sendFragment.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return NEVER_SENT;
    default:
        return 0;
    }
}

PacketClass packet_classify(Bytes packet, Sender sender) {
    Reader reader = {packet};
    if (ntohs((uint16_t)reader_uint(&reader, 2)) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)
        reader_take(&reader, 2);
    PacketClass class = PACKET_ORDINARY;
    for (int count = 1; reader.rest.size && !reader.failed; count++) {
        int number = reader.rest.data[0] & ENET_PROTOCOL_COMMAND_MASK;
        size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
        const uint8_t *bytes = size ? reader_take(&reader, size) : NULL;
        ENetProtocol command;
        int payload = bytes ? payload_size(memcpy(&command, bytes, size), sender) : NEVER_SENT;
        if (payload == NEVER_SENT || count > ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS)
            return PACKET_REFUSED;
        reader_take(&reader, (size_t)payload);
        if (number == ENET_PROTOCOL_COMMAND_CONNECT)
            class = PACKET_CONNECTS;
    }
    return reader.failed ? PACKET_REFUSED : class;
}
