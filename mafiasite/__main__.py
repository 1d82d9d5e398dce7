from mafiasite.cli import main

main()
