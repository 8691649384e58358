// Makes the link in an e-mail the only click.

document.getElementById("unsubscribe").submit();
