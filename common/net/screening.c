#include "common/net/screening.h"

#include <enet/enet.h>
#include <string.h>

/* The bytes that follow a command, or -1 for one that our clients never send. */
static int payload_size(const ENetProtocol *command) {
    int size;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        size = ntohs(command->sendReliable.dataLength);
        return size ? size : -1;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        size = ntohs(command->sendUnreliable.dataLength);
        return size ? size : -1;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return -1;
    default:
        return 0;
    }
}

PacketClass packet_classify(Bytes packet) {
    Reader reader = {packet};
    if (ntohs((uint16_t)reader_uint(&reader, 2)) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)
        reader_take(&reader, 2);
    PacketClass class = PACKET_ORDINARY;
    while (reader.rest.size && !reader.failed) {
        int number = reader.rest.data[0] & ENET_PROTOCOL_COMMAND_MASK;
        size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
        const uint8_t *bytes = size ? reader_take(&reader, size) : NULL;
        ENetProtocol command;
        int payload = bytes ? payload_size(memcpy(&command, bytes, size)) : -1;
        if (payload < 0)
            return PACKET_REFUSED;
        reader_take(&reader, (size_t)payload);
        if (number == ENET_PROTOCOL_COMMAND_CONNECT)
            class = PACKET_CONNECTS;
    }
    return reader.failed ? PACKET_REFUSED : class;
}
