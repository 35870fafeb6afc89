fn main() -> std::process::ExitCode {
    referee::main()
}
