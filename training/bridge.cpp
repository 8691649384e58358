// The entry points that native.py calls. All play is in portable.cpp, which is translated from Python.
#include "portable.cpp"

namespace {

struct Table {
    Practice_* practice;
    Deal_* deal;
    List<Option_*>* choice;
    char hand[16384];  // Holds the deal, and is reused for the next.
};

// The options of one step are played in the next, so the steps take turns with two arenas.
char scratch[2][1 << 26];
int flip;

Practice_* new_practice(long rules, long seed, double* styles, long count, long pool_share) {
    auto pool = List<Style_*>::with_room(count);
    for (long i = 0; i < count; i++) pool->append_(reinterpret_cast<Style_*>(styles) + i);
    auto dice = make<Dice_>(1 + seed % 2147483646);
    return make<Practice_>(dice, at(ALL_RULES_, rules), pool, pool_share, repeated(LEARNER_, 4), repeated(0L, 2));
}

void deal_next(Table& table) {
    char* resume = arena;
    arena = table.hand;
    if (!truth(at(table.practice->scores_, 0)) && !truth(at(table.practice->scores_, 1))) table.practice->seat_players_();
    table.deal = table.practice->deal_();
    arena = resume;
}

float* write(float* to, List<double>* values) { return std::copy(values->begin(), values->end(), to); }

}  // namespace

// The even seats play styles[0] and the odd seats styles[1], one hand for each seed. Returns the even seats' reward.
extern "C" double duel(long rules, double* styles, long* seeds, long hands) {
    double reward = 0;
    for (long i = 0; i < hands; i++) {
        arena = scratch[0];
        auto practice = new_practice(rules, seeds[i], styles, 2, 100);
        for (long seat = 0; seat < 4; seat++) at(practice->players_, seat) = seat % 2;
        long stage = practice->dice_->below_(4500);
        for (long side = 0; side < 2; side++) at(practice->scores_, side) = stage * (60 + practice->dice_->below_(50)) / 100;
        practice->first_ = i % 4;
        auto deal = practice->deal_();
        practice->advance_(deal);
        reward += practice->settle_(deal);
    }
    return reward / hands;
}

extern "C" Table* open_tables(long count, long* rules, long* seeds, double* styles, long style_count, long pool_share) {
    auto tables = new Table[count];
    for (long i = 0; i < count; i++) {
        arena = new char[1024 + 8 * style_count];
        tables[i].practice = new_practice(rules[i], seeds[i], styles, style_count, pool_share);
        tables[i].choice = nullptr;
        deal_next(tables[i]);
    }
    return tables;
}

// Plays the option picked at each table, and writes down the next choice there. Returns the number of options.
extern "C" long step(Table* tables, long count, long* picks, float* rewards, float* ended, float* signs, long* counts,
                     float* situations, float* options, float* judged) {
    arena = scratch[flip ^= 1];
    long rows = 0;
    for (long i = 0; i < count; i++) {
        Table& table = tables[i];
        if (table.choice) table.deal->play_(at(table.choice, picks[i]));
        rewards[i] = ended[i] = 0;
        while (!truth(table.choice = table.practice->advance_(table.deal))) {
            double reward = table.practice->settle_(table.deal);
            if (!ended[i]) rewards[i] = reward;
            ended[i] = 1;
            deal_next(table);
        }
        char* kept = arena;
        auto sight = table.deal->sight_(table.deal->mover_());
        auto guess = guess_hands_(sight, table.deal->memory_);
        auto situation = situation_features_(sight, guess);
        situations = write(situations, situation);
        judged = write(write(judged, situation), open_hands_(table.practice, table.deal, sight));
        for (auto option : *table.choice) options = write(options, option_features_(sight, guess, option));
        signs[i] = sight->seat_ % 2 ? -1 : 1;
        rows += counts[i] = table.choice->size;
        arena = kept;
    }
    return rows;
}

extern "C" void tally(Table* tables, long count, long* figures) {
    for (long i = 0; i < count; i++) {
        *figures++ = tables[i].practice->hands_;
        *figures++ = tables[i].practice->lead_;
    }
}
