from sotto_tools.cli import main

main()
