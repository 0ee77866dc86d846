fn main() {
    styles::build();
}
