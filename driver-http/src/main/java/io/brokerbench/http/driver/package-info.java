/** HTTP requests in place of messages: a send is a request, and its acknowledgement is the whole response. */
package io.brokerbench.http.driver;
