"""Importing this keeps the process off the network. It is also a pytest plugin."""

import socket


def refuse(*arguments, **options):
    raise OSError("the client checks run without a network")


socket.getaddrinfo = socket.socket.connect = socket.socket.connect_ex = refuse
