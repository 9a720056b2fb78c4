struct Guard {
    ~Guard();
};
void risky();
int before, caught, after;

void guarded() {
    before = 1;
    try {
        Guard guard;
        risky();
    } catch (int value) {
        caught = value;
    }
    after = 1;
}
