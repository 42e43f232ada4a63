"""PyInstaller finds the hook in this folder through an entry point. As a package of its own, it loads nothing else."""


def hook_folders() -> list[str]:
    return list(__path__)
