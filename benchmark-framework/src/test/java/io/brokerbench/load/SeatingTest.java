package io.brokerbench.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.workload.Rooms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeatingTest {
    @Test
    void everyShapeGivesEqualRoomsAndNobodyARoomTwice() {
        for (int count = 1; count <= 12; count++) {
            for (int perClient = 1; perClient <= count; perClient++) {
                for (int clients = 1; clients <= 36; clients++) {
                    if (clients * perClient % count == 0) {
                        check(new Rooms(clients, count, perClient));
                    }
                }
            }
        }
    }

    @Test
    void clientsDoNotFallIntoGroupsThatShareAllTheirRooms() {
        Seating seating = new Seating(new Rooms(1000, 100, 10));

        assertThat(IntStream.range(0, 1000).mapToObj(client -> IntStream.of(seating.roomsOf(client))
                        .sorted()
                        .boxed()
                        .toList()))
                .doesNotHaveDuplicates();
    }

    private static void check(Rooms rooms) {
        Seating seating = new Seating(rooms);
        Set<List<Integer>> taken = new HashSet<>();
        for (int client = 0; client < rooms.clients(); client++) {
            int[] own = seating.roomsOf(client);
            assertThat(own).as("%s", rooms).hasSize(rooms.perClient()).doesNotHaveDuplicates();
            for (int i = 0; i < own.length; i++) {
                int place = seating.placesOf(client)[i];
                assertThat(place).isLessThan(rooms.members());
                assertThat(taken.add(List.of(own[i], place))).isTrue();
                assertThat(seating.client(own[i], place)).isEqualTo(client);
            }
        }
        for (int room = 0; room < rooms.count(); room++) {
            assertThat(seating.roomsOf(seating.speaker(room, 1))).contains(room);
        }
    }
}
