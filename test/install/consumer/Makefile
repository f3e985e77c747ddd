CXXFLAGS += -MMD $(shell pkg-config --cflags numatype)
LDLIBS += $(shell pkg-config --libs numatype)

consumer: main.o
	$(CXX) $^ $(LDLIBS) -o $@

-include main.d
