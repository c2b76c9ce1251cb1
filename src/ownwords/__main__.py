from ownwords.cli.app import main

main()
